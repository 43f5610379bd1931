import type { Ranking, Scoreboard } from './rules.ts';

/** For a game ranked by points. A match in which nobody scored stays off the board. */
export function rankScores(mode: string, scores: number[], timeMs?: number): Ranking | undefined {
  return scores.some((score) => score > 0) ? { mode, scores, timeMs } : undefined;
}

/** The seat with the highest score wins, unless it is shared or there is only one. */
export function highestWins(scores: number[]): Scoreboard {
  const best = Math.max(...scores);
  const isWon = scores.length > 1 && scores.indexOf(best) === scores.lastIndexOf(best);
  return { scores, winner: isWon ? scores.indexOf(best) : null };
}
