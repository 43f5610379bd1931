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
import type { Allowance } from '../rates.ts';
import type { Room } from '../rooms/room.ts';
import type { Services } from '../services.ts';
import { completeOptions } from '../stored-options.ts';
import type { HallFeed } from './hall-feed.ts';
import type { SocketViewer } from './socket-viewer.ts';

export interface Context {
  viewer: SocketViewer;
  services: Services;
  hall: HallFeed;
  mayReact: Allowance;
}

type Answer<Ack> = Ack | Refusal | Promise<Ack | Refusal>;
type Handler<Payload, Ack> = (payload: Payload, context: Context) => Answer<Ack>;

function inRoom<Payload extends { roomId: string }, Ack>(
  handle: (room: Room, viewer: SocketViewer, payload: Payload, context: Context) => Answer<Ack>,
): Handler<Payload, Ack> {
  return (payload, context) => {
    const { viewer, services } = context;
    const room = services.directory.find(payload.roomId);
    if (!room) return refuse('room_not_found');
    if (viewer.rooms.size >= LIMITS.roomsPerConnection && !viewer.rooms.has(payload.roomId))
      return refuse('too_many_rooms');
    return handle(room, viewer, payload, context);
  };
}

function inNewRoom<Payload extends RequestPayload<'room:quick'>, Ack>(
  handle: Handler<Payload, Ack>,
): Handler<Payload, Ack> {
  return async (payload, context) => {
    const { services, viewer } = context;
    if (!services.rates.allowsNewRoom(viewer.caller.address)) return refuse('rate_limited');
    const completed = await completeOptions(payload.game, payload.options, services);
    if (!completed.ok) return completed;
    // Nothing would ever free the seat of a connection that closed while storage was read.
    if (!viewer.socket.connected) return refuse('offline');
    return handle({ ...payload, options: completed.options }, context);
  };
}

const HANDLERS: { [Name in RequestName]: Handler<RequestPayload<Name>, RequestAck<Name>> } = {
  'room:create': inNewRoom((payload, { viewer, services }) =>
    services.directory.create(viewer, { ...payload, origin: 'created' }),
  ),
  'room:quick': inNewRoom((payload, { viewer, services }) => services.directory.quickMatch(viewer, payload)),
  'room:join': inRoom((room, viewer, payload, { services }) =>
    services.directory.join(viewer, room, payload),
  ),
  'room:watch': inRoom((room, viewer) => room.watch(viewer)),
  'room:leave': inRoom((room, viewer) => room.leave(viewer)),
  'room:detach': inRoom((room, viewer) => room.detach(viewer)),
  'room:start': inRoom((room, viewer) => room.start(viewer)),
  'room:remove': inRoom((room, viewer, { playerId }) => room.remove(viewer, playerId)),
  'room:rematch': inRoom((room, viewer) => room.rematch(viewer)),
  'room:pause': inRoom((room, viewer, { paused }) => room.pause(viewer, paused)),
  'room:spectating': inRoom((room, viewer, { on }) => room.setSpectating(viewer, on)),
  'room:react': inRoom((room, viewer, { reaction }, { mayReact }) =>
    mayReact() ? room.react(viewer, reaction) : refuse('rate_limited'),
  ),
  'room:act': inRoom((room, viewer, { id, action }) => room.act(viewer, id, action)),
  'hall:watch'(_payload, { viewer, hall }) {
    hall.add(viewer);
    return { ok: true };
  },
  'hall:leave'(_payload, { viewer, hall }) {
    hall.remove(viewer);
    return { ok: true };
  },
  'tournament:watch': () => refuse('tournament_not_found'),
  'tournament:leave': () => ({ ok: true }),
  latency: () => ({ ok: true }),
};

const SCHEMAS: { [Name in RequestName]: { payload: z.ZodType<RequestPayload<Name>> } } = REQUESTS;

export function isRequest(event: unknown): event is RequestName {
  return typeof event === 'string' && Object.hasOwn(REQUESTS, event);
}

export function answer<Name extends RequestName>(
  name: Name,
  payload: unknown,
  context: Context,
): Answer<RequestAck<Name>> {
  const parsed = parseOrRefuse(SCHEMAS[name].payload, payload ?? {}, 'invalid_request');
  return parsed.ok ? HANDLERS[name](parsed.value, context) : parsed;
}
