import type { Envelope, RawSnapshot, RoomSummary } from '@fairground/protocol';
import type { RoomData } from './store.ts';
import type { Table } from './room-state.ts';

/** A finer time would change the hall with every key press. */
const ACTIVITY_STEP_MS = 10_000;

/** The one public picture of a room. It is built field by field: the seed and the invite must not slip in. */
export function takeSnapshot(
  table: Table,
  room: Pick<Envelope, 'epoch' | 'spectators' | 'timer'>,
): Omit<RawSnapshot, 'seq'> {
  const { data, match, roster, status, terms, shownMatch } = table;
  return {
    roomId: data.id,
    matchId: match.header.id,
    game: data.game,
    options: data.options,
    epoch: room.epoch,
    phase: status.phase,
    pausedBy: status.pausedBy,
    seedHash: match.header.seedHash,
    seats: roster.seats(match.seating.house),
    spectators: room.spectators,
    lobby: !match.started && !match.result,
    capacity: match.seating.capacity,
    minPlayers: match.seating.minPlayers,
    queue: roster.queue(),
    creatorId: roster.creator?.playerId ?? '',
    visibility: data.visibility,
    inviteOnly: data.invite !== null || data.fixture !== undefined,
    spectating: data.spectating,
    counts: terms.counts,
    rated: terms.rated,
    privateReplay: !terms.watchable,
    restarted: data.restarted,
    timer: room.timer,
    tournament: data.fixture?.tournament,
    timeLimitTicks: match.header.timeLimitTicks,
    result: match.result,
    seed: match.result && match.seed,
    stage: shownMatch.stage(),
    view: shownMatch.view(),
  };
}

/** A room's line in the hall, from a snapshot that has been shown, so that it tells of nothing unstored. */
export function summarize(
  data: RoomData,
  shown: RawSnapshot,
  scores: number[],
  activeAt: number,
): RoomSummary {
  const { phase, seats, queue, spectators, capacity, inviteOnly, tournament } = shown;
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
    scores,
    open: !inviteOnly && taken < capacity,
    activeAt: new Date(activeAt - (activeAt % ACTIVITY_STEP_MS)).toISOString(),
    createdAt: new Date(data.createdAt).toISOString(),
  };
}
