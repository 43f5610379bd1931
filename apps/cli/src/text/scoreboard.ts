import { CATALOG } from '../catalog.ts';
import { markedName, type MatchResult, type Seat } from '@fairground/protocol';

type Seats = readonly Pick<Seat, 'name' | 'kind'>[];

const ENDINGS: Record<MatchResult['reason'], string> = {
  finished: 'Match over.',
  left: 'Match over: a player left.',
  restart: 'Match over: a new one was asked for.',
  limit: 'Match over: it reached the longest that a match can be.',
  cancelled: 'Match over: an organiser or the admin called it off.',
  time: 'Match over: time is up.',
  idle: 'Match over: nobody was playing.',
  error: 'Match over: the server had an error.',
};

/** A newer server can have games that this release has no title for. */
export function titleOf(game: string): string {
  return CATALOG.find(game)?.title ?? game;
}

/** A bot is marked as one, and namesakes get their seat's number. */
export function nameOf(seats: Seats, seat: number): string {
  const names = seats.map(markedName);
  const name = names[seat];
  if (name === undefined) return `Seat ${seat + 1}`;
  return names.filter((other) => other === name).length > 1 ? `${name} (${seat + 1})` : name;
}

/** `Ann 2, Ben 1` */
export function describeScores(seats: Seats, scores: readonly number[]): string {
  return scores.map((score, seat) => `${nameOf(seats, seat)} ${score}`).join(', ');
}

export function describeResult(seats: Seats, { scores, winner, reason }: MatchResult): string {
  const verdict = winner === null ? '' : ` ${nameOf(seats, winner)} wins.`;
  return `${ENDINGS[reason]}${verdict} Final score: ${describeScores(seats, scores)}.`;
}
