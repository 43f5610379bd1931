// What players and spectators can ask of a room, and who may ask what.
import type { NextMatchRequest } from '@fairground/engine';
import {
  foldText,
  LIMITS,
  refuse,
  type ActAck,
  type JsonObject,
  type Refusal,
  type Reply,
  type RequestAck,
  type RequestName,
  type RequestPayload,
} from '@fairground/protocol';
import { DONE, Outcome, UNCHANGED } from './command.ts';
import type { RoomState } from './room-state.ts';
import type { Member } from './store.ts';
import type { Viewer } from './viewer.ts';

/** The requests that name a room. */
export type RoomRequest = Exclude<Extract<RequestName, `room:${string}`>, 'room:create' | 'room:quick'>;

type Handler<Payload, Ack extends Reply> = (
  room: RoomState,
  viewer: Viewer,
  payload: Payload,
) => Ack | Outcome<Ack>;
type MemberHandler<Payload, Ack> = (room: RoomState, member: Member, payload: Payload) => Ack;

function asMember<Payload, Ack extends Reply>(
  handle: MemberHandler<Payload, Ack>,
): Handler<Payload, Ack | Refusal> {
  return (room, viewer, payload) => {
    if (!viewer.player) return refuse('token_required');
    const member = room.seats.find(viewer.player.id);
    if (!member) return refuse('not_seated');
    const connection = room.seats.connectionOf(member);
    if (connection && connection !== viewer) return refuse('seat_taken_over');
    // A client that reconnects and just carries on takes its empty seat back, even if its request is then refused.
    if (!connection) room.connect(member, viewer);
    room.noteActivity();
    const answer = handle(room, member, payload);
    return connection ? answer : new Outcome(answer, 'room');
  };
}

function isCreator(room: RoomState, member: Member): boolean {
  return member.playerId === room.policy.describe(room).creatorId;
}

function asCreator<Payload>(handle: MemberHandler<Payload, Reply>): Handler<Payload, Reply> {
  return asMember((room, member, payload) =>
    isCreator(room, member) ? handle(room, member, payload) : refuse('not_creator'),
  );
}

function join(
  room: RoomState,
  viewer: Viewer,
  { invite, rejoin, pad }: RequestPayload<'room:join'>,
): RequestAck<'room:join'> | Refusal {
  const { seats, data } = room;
  const { player } = viewer;
  if (!player) return refuse('token_required');
  const member = seats.find(player.id);
  const allowed = member ? DONE : rejoin ? refuse('not_seated') : room.policy.mayJoin(room, player, invite);
  if (!allowed.ok) return allowed;
  const { party } = room.match.game;
  const own = member ?? seats.add(player, party);
  own.pad = (party && pad) || undefined;
  room.connect(own, viewer);
  return { ok: true, roomId: data.id, ...(data.invite !== null && { invite: data.invite }) };
}

/** Asking again brings a whole snapshot, and leaves a seat as it is. */
function watch(
  { data, seats, broadcaster }: RoomState,
  viewer: Viewer,
): Outcome<RequestAck<'room:watch'>> | Refusal {
  if (!data.spectating && !seats.find(viewer.player?.id)) return refuse('spectating_off');
  const isNew = !broadcaster.has(viewer) && !viewer.preview;
  broadcaster.add(viewer, seats.playedBy(viewer)?.pad);
  return new Outcome({ ok: true, roomId: data.id }, isNew ? 'spectators' : 'nothing', () =>
    broadcaster.catchUp(viewer),
  );
}

/** The viewer still gets the snapshot of its own leaving. `unseat` says whether it changed a seat. */
function exit({ broadcaster }: RoomState, viewer: Viewer, unseat: () => boolean): Outcome<typeof DONE> {
  const wasCounted = broadcaster.has(viewer) && !viewer.preview;
  const finishLeaving = broadcaster.beginLeaving(viewer);
  return new Outcome(DONE, unseat() ? 'room' : wasCounted ? 'spectators' : 'nothing', finishLeaving);
}

/** Gives up the seat, unless this connection only watches, or another is playing it. */
function leave(room: RoomState, viewer: Viewer): Outcome<typeof DONE> {
  const onlyWatches = room.broadcaster.has(viewer) && !room.seats.playedBy(viewer);
  return exit(room, viewer, () => {
    const member = onlyWatches ? undefined : room.seats.find(viewer.player?.id);
    if (!member || (room.seats.connectionOf(member) ?? viewer) !== viewer) return false;
    room.release(member);
    return true;
  });
}

/** Starts with those who are here. Any others play in the next match. */
function startEarly(room: RoomState, _creator: Member, { rivals }: RequestPayload<'room:start'>): Reply {
  const { seats, match, data } = room;
  if (match.started) return refuse('wrong_phase', 'The match has already started.');
  const present = seats.members.filter((member) => seats.isPresent(member));
  if (rivals) {
    // Its options may seat fewer, so those who are away count too.
    const options = match.game.withRivals(data.options, seats.members.length);
    if (!options) return refuse('invalid_options', 'This game has no rivals for so many players.');
    room.archiveMatch('cancelled');
    data.options = options;
    room.openNextMatch(present);
    return DONE;
  }
  const { minPlayers } = match.seating;
  if (present.length < minPlayers)
    return refuse('not_enough_players', `This game needs ${minPlayers} players.`);
  seats.deal(present);
  return room.start();
}

/** The creator may remove a player between matches. During one, any seated player may remove a player whom it has long waited for. */
function remove(room: RoomState, caller: Member, { playerId }: RequestPayload<'room:remove'>): Reply {
  const member = room.seats.find(playerId);
  const pausedForMs = member && caller.seat !== null ? room.policy.pausedForMs?.(room, member) : undefined;
  if (!isCreator(room, caller) && pausedForMs === undefined) return refuse('not_creator');
  if (!member || member === caller) return refuse('not_seated', 'There is no such other player in the room.');
  if (member.seat === null || !room.isInMatch) {
    room.notify(room.seats.connectionOf(member), 'removed');
    room.seats.bar(member);
    room.release(member);
  } else if ((pausedForMs ?? 0) >= LIMITS.playOnWaitMs) room.releaseAbsent(member);
  else {
    const wait = `${LIMITS.playOnWaitMs / 1000} seconds`;
    return refuse(
      'wrong_phase',
      `A player cannot be removed during a match, unless it has been paused for them for ${wait}.`,
    );
  }
  return DONE;
}

function voteForNextMatch(
  room: RoomState,
  member: Member,
  { name, keepLayout = false }: NextMatchRequest,
): Reply {
  const permitted = room.policy.permits('rematch');
  if (!permitted.ok) return permitted;
  member.ready = true;
  room.data.keepLayout ||= keepLayout;
  if (name === undefined) return DONE;
  member.name = name;
  member.hasOwnName = foldText(name) !== foldText(room.seats.connectionOf(member)?.player?.name ?? '');
  return DONE;
}

function rematch(room: RoomState, member: Member, { ready }: RequestPayload<'room:rematch'>): Reply {
  if (ready === false) room.seats.withdrawVotes([member]);
  else
    return room.match.result
      ? voteForNextMatch(room, member, {})
      : refuse('wrong_phase', 'The match is not over yet.');
  return DONE;
}

function pause(
  { match, policy, seats, data }: RoomState,
  member: Member,
  { paused }: RequestPayload<'room:pause'>,
): Reply {
  if (match.result) return refuse('match_over');
  const permitted = policy.permits('pause');
  if (!permitted.ok) return permitted;
  if (!match.game.realtime || !match.started || member.seat === null || (paused && seats.seated.length > 1))
    return refuse('cannot_pause');
  data.pausedByPlayer = paused;
  return DONE;
}

function applyAction(room: RoomState, member: Member, input: JsonObject): ActAck | Refusal {
  const { match } = room;
  const matchId = match.header.id;
  const action = match.game.parseAction(input);
  if (!action.ok) return action;
  if (member.seat === null) return refuse('not_seated', 'You will have a seat in the next match.');
  if (!match.started) return refuse('not_playing', 'The match has not started.');
  if (action.nextMatch) {
    const voted = voteForNextMatch(room, member, action.nextMatch);
    return voted.ok ? { ok: true, matchId, entry: null } : voted;
  }
  if (!match.result && room.status.phase !== 'playing' && !room.policy.takesLateMove?.(room))
    return refuse('not_playing');
  const applied = room.apply({ type: 'action', seat: member.seat, action: action.value });
  if (!applied.ok) return applied;
  room.policy.onActed?.(member);
  return { ok: true, matchId, entry: applied.position };
}

const actOnce = asMember((room, member, { id, action }: RequestPayload<'room:act'>) => {
  const ack = room.mayAct() ? applyAction(room, member, action) : refuse('rate_limited');
  if (!ack.ok) return ack;
  const accepted = room.seats.actionIds.accept(member.playerId, id, ack);
  room.outbox.write({ type: 'accepted', roomId: room.data.id, action: accepted });
  return ack;
});

/** An action whose id was accepted before gets the same answer, and changes nothing. */
function act(
  room: RoomState,
  viewer: Viewer,
  payload: RequestPayload<'room:act'>,
): ReturnType<typeof actOnce> {
  const repeated = viewer.player && room.seats.actionIds.find(viewer.player.id, payload.id);
  return repeated ? new Outcome(repeated, 'nothing') : actOnce(room, viewer, payload);
}

/** Reactions are not stored, and so go out at once. */
function react(
  { broadcaster, seats, mayReact }: RoomState,
  viewer: Viewer,
  { reaction }: RequestPayload<'room:react'>,
): Outcome<typeof DONE> | Refusal {
  if (!broadcaster.has(viewer) || viewer.preview)
    return refuse('not_seated', 'Watch the room or play in it first.');
  if (!mayReact()) return refuse('rate_limited');
  broadcaster.react({ reaction, seat: seats.playedBy(viewer)?.seat ?? null });
  return UNCHANGED;
}

export const REQUEST_HANDLERS: {
  [Name in RoomRequest]: Handler<RequestPayload<Name>, RequestAck<Name> | Refusal>;
} = {
  'room:join': join,
  'room:watch': watch,
  'room:leave': leave,
  'room:detach': (room, viewer) => exit(room, viewer, () => room.disconnect(viewer)),
  'room:start': asCreator(startEarly),
  'room:remove': asMember(remove),
  'room:rematch': asMember(rematch),
  'room:pause': asMember(pause),
  'room:spectating': asCreator((room, _creator, { on }) => {
    room.setSpectating(on);
    return DONE;
  }),
  'room:react': react,
  'room:act': act,
};

export function isRoomRequest(name: string): name is RoomRequest {
  return Object.hasOwn(REQUEST_HANDLERS, name);
}
