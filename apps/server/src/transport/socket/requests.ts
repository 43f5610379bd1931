import {
  LIMITS,
  parseOrRefuse,
  refuse,
  REQUESTS,
  type Refusal,
  type RequestAck,
  type RequestName,
  type RequestPayload,
} from '@fairground/protocol';
import type { z } from 'zod';
import { isDeeperThan } from '../../common/depth.ts';
import type { Allowance } from '../../common/rates.ts';
import type { Lane } from '../../common/queues/work-queue.ts';
import { findSubmission } from '../../features/games/submissions.ts';
import type { RoomRequest } from '../../rooms/requests.ts';
import type { Services } from '../services.ts';
import { completeOptions } from './stored-options.ts';
import type { CallFeed } from './call-feed.ts';
import type { HallFeed } from './hall-feed.ts';
import type { SocketViewer } from './socket-viewer.ts';
import type { ContestFeed } from './contest-feed.ts';
import { createRoom } from '../../rooms/matchmaking.ts';

export interface Context {
  viewer: SocketViewer;
  lane: Lane;
  services: Services;
  /** `REQUESTS`, for the catalog's games. */
  schemas: { [Name in RequestName]: { payload: z.ZodType<RequestPayload<Name>> } };
  hall: HallFeed;
  calls: CallFeed;
  tournaments: ContestFeed;
  nights: ContestFeed;
  mayReact: Allowance;
}

type Answer<Ack> = Ack | Refusal | Promise<Ack | Refusal>;
type Handler<Payload, Ack> = (payload: Payload, context: Context) => Answer<Ack>;

function inRoom<Name extends RoomRequest>(name: Name): Handler<RequestPayload<Name>, RequestAck<Name>> {
  return (payload, { viewer, services }) =>
    viewer.rooms.size >= LIMITS.roomsPerConnection && !viewer.rooms.has(payload.roomId)
      ? refuse('too_many_rooms')
      : services.router.ask(viewer, name, payload);
}

function inNewRoom<Payload extends RequestPayload<'room:quick'>, Ack>(
  handle: Handler<Payload, Ack>,
): Handler<Payload, Ack> {
  return async (payload, context) => {
    const { services, viewer } = context;
    const isOn = services.arcade.checkGame(payload.game);
    if (!isOn.ok) return isOn;
    if (!services.rates.allowsNewRoom(viewer.caller.address, viewer.player?.id))
      return refuse('rate_limited');
    const completed = await completeOptions(payload.game, payload.options, services);
    if (!completed.ok) return completed;
    await services.catalog.load(payload);
    return context.lane.run<Ack | Refusal>(() =>
      // Nothing would ever free the seat of a connection that has closed meanwhile.
      viewer.socket.connected
        ? handle({ ...payload, options: completed.options }, context)
        : refuse('offline'),
    );
  };
}

const HANDLERS: { [Name in RequestName]: Handler<RequestPayload<Name>, RequestAck<Name>> } = {
  'room:create': inNewRoom((payload, { viewer, services }) =>
    createRoom(services.directory, viewer, { ...payload, origin: 'created' }),
  ),
  'room:quick': inNewRoom((payload, { viewer, services }) => services.router.quickMatch(viewer, payload)),
  async 'game:try'({ submission, options }, { viewer, services }) {
    if (!viewer.player) return refuse('token_required');
    if (!services.rates.allowsNewRoom(viewer.caller.address, viewer.player.id)) return refuse('rate_limited');
    const found = await findSubmission(services.database.reader, submission);
    if (!found) return refuse('game_not_found', 'That game is no longer waiting for the host.');
    await services.catalog.load(found);
    if (!viewer.socket.connected) return refuse('offline');
    const room = { ...found, options, visibility: 'unlisted', inviteOnly: false, origin: 'created' } as const;
    return createRoom(services.directory, viewer, room);
  },
  'room:join': inRoom('room:join'),
  'room:watch': inRoom('room:watch'),
  'room:leave': inRoom('room:leave'),
  'room:detach': inRoom('room:detach'),
  'room:start': inRoom('room:start'),
  'room:remove': inRoom('room:remove'),
  'room:rematch': inRoom('room:rematch'),
  'room:pause': inRoom('room:pause'),
  'room:spectating': inRoom('room:spectating'),
  'room:act'(payload, context) {
    // An action's `name` renames its player's seat, so it is checked like any other name.
    const name = payload.action.name;
    const allowed =
      typeof name === 'string'
        ? context.services.moderation.checkName(name, context.viewer.player?.id)
        : undefined;
    return allowed?.ok === false ? allowed : inRoom('room:act')(payload, context);
  },
  'room:react': (payload, context) => {
    if (context.viewer.caller.credentials.screenKey) return refuse('watch_only');
    return context.mayReact() ? inRoom('room:react')(payload, context) : refuse('rate_limited');
  },
  async 'hall:watch'(_payload, { viewer, hall, lane }) {
    await hall.add(viewer, lane);
    return { ok: true };
  },
  'hall:leave'(_payload, { viewer, hall }) {
    hall.remove(viewer);
    return { ok: true };
  },
  'calls:watch': (_payload, { viewer, calls }) => calls.add(viewer),
  'calls:leave'(_payload, { viewer, calls }) {
    calls.remove(viewer);
    return { ok: true };
  },
  'tournament:watch': ({ tournamentId }, { viewer, tournaments }) => tournaments.add(viewer, tournamentId),
  'tournament:leave'({ tournamentId }, { viewer, tournaments }) {
    tournaments.remove(viewer, tournamentId);
    return { ok: true };
  },
  'night:watch': ({ nightId }, { viewer, nights }) => nights.add(viewer, nightId),
  'night:leave'({ nightId }, { viewer, nights }) {
    nights.remove(viewer, nightId);
    return { ok: true };
  },
  'attempt:start'(payload, { viewer, services }) {
    const { player, caller } = viewer;
    if (!player) return refuse('token_required');
    if (!player.bot) return refuse('wrong_players', 'A challenge is played by a bot.');
    if (!services.rates.allowsNewRoom(caller.address, player.id)) return refuse('rate_limited');
    return services.attempts.start(viewer, player, payload);
  },
  'attempt:step': (payload, { viewer, services }) => services.attempts.step(viewer, payload),
  latency: () => ({ ok: true }),
};

export function isRequest(event: unknown): event is RequestName {
  return typeof event === 'string' && Object.hasOwn(REQUESTS, event);
}

export function answer<Name extends RequestName>(
  name: Name,
  payload: unknown,
  context: Context,
): Answer<RequestAck<Name>> {
  if (isDeeperThan(LIMITS.messageDepth, payload))
    return refuse('too_large', `The request is nested more than ${LIMITS.messageDepth} levels deep.`);
  const parsed = parseOrRefuse(context.schemas[name].payload, payload ?? {}, 'invalid_request');
  return parsed.ok ? HANDLERS[name](parsed.value, context) : parsed;
}
