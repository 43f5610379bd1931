import type { Envelope, RawSnapshot, RoomSummary } from '@fairground/protocol';
import type { Timers } from './parts/timers.ts';
import type { RoomState } from './room-state.ts';
import type { RoomData } from './store.ts';
import type { Viewer } from './viewer.ts';

/** A finer time would change the hall with every key press. */
const ACTIVITY_STEP_MS = 10_000;

function visibleTimer(timers: Timers): Envelope['timer'] {
  for (const kind of ['countdown', 'turn', 'show-up'] as const) {
    const time = timers.read(kind);
    if (time) return { kind, ...time };
  }
  return undefined;
}

/** The one public picture of a room. It is built field by field: the seed and the invite must not slip in. */
export function takeSnapshot(room: RoomState, epoch: number, timers: Timers): Omit<RawSnapshot, 'seq'> {
  const { data, match, seats, status, terms, policy } = room;
  const { creatorId, inviteOnly, tournament, night, offersRivals } = policy.describe(room);
  const shownMatch = (!match.started && policy.lobbyMatch?.(room)) || match;
  return {
    roomId: data.id,
    matchId: match.header.id,
    game: data.game,
    package: match.header.package,
    options: data.options,
    epoch,
    phase: status.phase,
    pausedBy: status.pausedBy,
    seedHash: match.header.seedHash,
    seats: seats.describeSeats(room.computerSeats),
    toMove: match.toMove(),
    spectators: room.broadcaster.size - seats.connected,
    lobby: room.isInLobby,
    capacity: match.seating.capacity,
    minPlayers: match.seating.minPlayers,
    queue: seats.describeQueue(),
    creatorId,
    visibility: data.visibility,
    inviteOnly,
    spectating: data.spectating,
    counts: terms.counts,
    rated: terms.rated,
    privateReplay: !terms.watchable,
    restarted: data.restarted,
    timer: visibleTimer(timers),
    tournament,
    night,
    roundLeftMs: night && !match.game.party ? timers.read('limit')?.remainingMs : undefined,
    party: match.game.party || undefined,
    offersRivals,
    timeLimitTicks: match.header.timeLimitTicks,
    result: match.result,
    seed: match.result && match.seed,
    stage: shownMatch.stage(),
    view: shownMatch.view(),
  };
}

/** What each connection that plays a seat may see beside the snapshot. */
export function privateViewsOf({ match, seats }: RoomState): Map<Viewer, unknown> {
  const views = new Map<Viewer, unknown>();
  for (const member of seats.members) {
    const viewer = seats.connectionOf(member);
    if (viewer && member.seat !== null) views.set(viewer, match.privateView(member.seat));
  }
  return views;
}

/** All of a party match's snapshot that a pad must hear of at once. */
export function stepOf({ match, seats }: RoomState, snapshot: Omit<RawSnapshot, 'seq'>): string {
  const { matchId, phase, pausedBy, lobby, creatorId, offersRivals } = snapshot;
  const members = phase === 'playing' ? 0 : seats.members.length;
  return [
    matchId,
    phase,
    pausedBy,
    lobby,
    creatorId,
    offersRivals,
    members,
    match.turn()?.key,
    snapshot.timer?.kind,
  ].join();
}

export function isOccupied(seats: RawSnapshot['seats']): boolean {
  return seats.some((seat) => seat.connected && seat.kind !== 'house');
}

/** A room's line in the hall, from a snapshot that has been shown, so that it holds nothing unstored. */
export function summarize(
  data: RoomData,
  shown: Omit<RawSnapshot, 'view'>,
  scores: number[],
  activeAt: number,
): RoomSummary {
  const { phase, seats, queue, spectators, capacity, inviteOnly, tournament, night } = shown;
  const taken = seats.filter((seat) => seat.kind !== 'house' && !seat.left).length + queue.length;
  return {
    id: data.id,
    game: data.game,
    options: data.options,
    phase,
    seats,
    spectators,
    capacity,
    tournament,
    night,
    scores,
    open: !inviteOnly && taken < capacity,
    activeAt: new Date(activeAt - (activeAt % ACTIVITY_STEP_MS)).toISOString(),
    createdAt: new Date(data.createdAt).toISOString(),
  };
}
