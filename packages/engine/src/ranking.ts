import type { Ranking } from './rules.ts';

/** For a game ranked by points. A match in which nobody scored stays off the board. */
export function rankScores(mode: string, scores: number[], timeMs?: number): Ranking | undefined {
  return scores.some((score) => score > 0) ? { mode, scores, timeMs } : undefined;
}
