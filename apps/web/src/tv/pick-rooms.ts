import type { Phase, RoomSummary } from '@fairground/protocol';

/** What each quality adds to a room's interest, at most. One person playing scores more than any room of bots. */
const POINTS = { playing: 10, active: 30, person: 90, company: 25, close: 15, spectators: 15 };
/** A room counts as fully active for this long, which covers the ten-second steps of `activeAt`. */
const FRESH_MS = 20_000;
/** With nobody at the keys for this long, a room is no longer live. */
const STALE_MS = 60_000;
const FULL_COMPANY = 3;
const FULL_AUDIENCE = 8;

/** A rival must have this many more points than the game on air, which must have had this long. */
const CLEARLY_BETTER = 20;
export const MIN_STAY_MS = 20_000;
/** Once play has stopped, the picture stays this long, and longer if there is no other game to go to. */
export const RESULT_MS = 8000;
export const REMATCH_MS = 20_000;

/** A room that is on air. Times are the server's. */
export interface Slot {
  roomId: string;
  sinceMs: number;
  phase: Phase | 'gone';
  phaseSinceMs: number;
}

function share(part: number, whole: number): number {
  return Math.min(Math.max(part / whole, 0), 1);
}

/** 1 when the two leaders are level, and 0 when the second has nothing. */
function closeness(scores: readonly number[]): number {
  const [first = 0, second = 0] = scores.toSorted((a, b) => b - a);
  return 1 - share(first - second, Math.max(Math.abs(first), 1));
}

/** 0 for a room that is not worth going to. */
export function interestOf(room: RoomSummary, nowMs: number): number {
  const players = room.seats.filter(({ kind, connected, left }) => kind !== 'house' && connected && !left);
  const activity = share(STALE_MS - (nowMs - Date.parse(room.activeAt)), STALE_MS - FRESH_MS);
  if (room.phase !== 'playing' || players.length === 0 || activity === 0) return 0;
  return (
    POINTS.playing +
    POINTS.active * activity +
    (players.some(({ kind }) => kind === 'person') ? POINTS.person : 0) +
    POINTS.company * Math.sqrt(share(players.length - 1, FULL_COMPANY - 1)) +
    (players.length > 1 ? POINTS.close * closeness(room.scores) : 0) +
    POINTS.spectators * share(room.spectators, FULL_AUDIENCE)
  );
}

/** Whether a slot should go to a rival with this much interest, or go dark if that is 0. */
function givesWay(slot: Slot, own: number, rival: number, nowMs: number): boolean {
  if (slot.phase !== 'playing') {
    const waitMs = rival > 0 || slot.phase === 'gone' ? RESULT_MS : REMATCH_MS;
    return nowMs - slot.phaseSinceMs >= waitMs;
  }
  return nowMs - slot.sinceMs >= MIN_STAY_MS && (own === 0 || rival >= own + CLEARLY_BETTER);
}

/** The rooms to show next, at most `size` of them. One that stays on air keeps its place in the order. */
export function pickRooms(
  onAir: readonly Slot[],
  rooms: readonly RoomSummary[],
  nowMs: number,
  size: number,
): Slot[] {
  const interests = new Map(rooms.map((room) => [room.id, interestOf(room, nowMs)]));
  const interest = (slot: Slot | undefined): number => (slot && interests.get(slot.roomId)) ?? 0;
  const kept = onAir.slice(0, size).map((slot): Slot => {
    const phase = rooms.find(({ id }) => id === slot.roomId)?.phase ?? 'gone';
    // A finished room that closes does not restart the wait.
    const isNews = phase !== slot.phase && !(phase === 'gone' && slot.phase === 'over');
    return { ...slot, phase, phaseSinceMs: isNews ? nowMs : slot.phaseSinceMs };
  });
  const rivals = rooms
    .map(({ id }): Slot => ({ roomId: id, sinceMs: nowMs, phase: 'playing', phaseSinceMs: nowMs }))
    .filter((rival) => interest(rival) > 0 && !kept.some(({ roomId }) => roomId === rival.roomId))
    .sort((a, b) => interest(b) - interest(a));
  const added = rivals.splice(0, size - kept.length);

  const next: (Slot | undefined)[] = [...kept];
  for (const slot of kept.toSorted((a, b) => interest(a) - interest(b)))
    if (givesWay(slot, interest(slot), interest(rivals[0]), nowMs)) next[kept.indexOf(slot)] = rivals.shift();
  return [...next.filter((slot) => slot !== undefined), ...added];
}
