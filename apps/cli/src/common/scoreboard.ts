import type { MatchResult, Seat, Snapshot } from '@fairground/protocol';
import { describeScores, nameOf } from 'fairground/game';
import { z } from 'zod';
import { CATALOG } from './catalog.ts';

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

const scoredViewSchema = z.union([
  z.object({ scores: z.array(z.number()) }),
  z.object({ score: z.number() }),
]);

/** A newer server can have games that this release has no title for. */
export function titleOf(game: string): string {
  return CATALOG.find(game)?.title ?? game;
}

export function describeResult(
  seats: readonly Pick<Seat, 'name' | 'kind'>[],
  { scores, winner, reason }: MatchResult,
): string {
  const verdict = winner === null ? '' : ` ${nameOf(seats, winner)} wins.`;
  return `${ENDINGS[reason]}${verdict} Final score: ${describeScores(seats, scores)}.`;
}

export function describeViewScores({ view, seats }: Snapshot): string | undefined {
  const scored = scoredViewSchema.safeParse(view).data;
  if (!scored) return undefined;
  return `Score: ${'scores' in scored ? describeScores(seats, scored.scores) : scored.score}.`;
}
