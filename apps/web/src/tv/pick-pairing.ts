import type { Pairing, Tournament } from '@fairground/protocol';

/** How long a result stays on, and how long a run in a score attack does before a better one may take over. */
const RESULT_MS = 4000;
const DWELL_MS = 12_000;

export interface OnAir {
  roomId: string;
  sinceMs: number;
  /** When its match was first seen to be over. */
  endedMs?: number;
}

/** Lower is better: the best-placed players, and between equals, the closer score. */
function pickOrder({ entrants }: Tournament, { players, scores }: Pairing): number {
  const ranks = players.map(
    (id) => entrants.find(({ playerId }) => playerId === id)?.rank ?? entrants.length,
  );
  const gap = scores.length > 1 ? Math.max(...scores) - Math.min(...scores) : 0;
  return ranks.reduce((sum, rank) => sum + rank, 0) + gap / (gap + 1);
}

/** The match to show now. A duel is followed to its end, and a score attack goes back and forth to whoever leads. */
export function pickPairing(
  onAir: OnAir | undefined,
  tournament: Tournament,
  nowMs: number,
): OnAir | undefined {
  const pairings = tournament.rounds[tournament.round - 1]?.pairings ?? [];
  const live = pairings.filter(({ status, roomId }) => status === 'playing' && roomId !== null);
  const roomId = live.toSorted((a, b) => pickOrder(tournament, a) - pickOrder(tournament, b))[0]?.roomId;
  const best = roomId ? { roomId, sinceMs: nowMs } : undefined;
  if (!onAir || roomId === onAir.roomId) return onAir ?? best;
  if (live.some((pairing) => pairing.roomId === onAir.roomId))
    return tournament.format === 'score-attack' && nowMs - onAir.sinceMs >= DWELL_MS ? best : onAir;
  if (onAir.endedMs === undefined) return { ...onAir, endedMs: nowMs };
  return nowMs - onAir.endedMs < RESULT_MS ? onAir : best;
}
