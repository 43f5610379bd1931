import { placeOf } from '@fairground/protocol';

/** Best first. Equals share a rank, and stay in the order of their seats. */
export function rankSeats<Seat extends object>(
  seats: readonly Seat[],
  scores: readonly number[],
): (Seat & { seat: number; score: number; rank: number })[] {
  return seats
    .map((each, seat) => ({
      ...each,
      seat,
      score: scores[seat] ?? 0,
      rank: placeOf(scores[seat] ?? 0, scores),
    }))
    .sort((a, b) => a.rank - b.rank);
}
