/** 0 is rock, 1 paper and 2 scissors, so each move loses to the next. */
export type Move = 0 | 1 | 2;

export const MOVES: readonly Move[] = [0, 1, 2];

/** A weight for each move: a count, or a probability. */
export interface Odds {
  rock: number;
  paper: number;
  scissors: number;
}

export function evenOdds(): Odds {
  return { rock: 1 / 3, paper: 1 / 3, scissors: 1 / 3 };
}

export function weightOf(odds: Odds, move: Move): number {
  return move === 0 ? odds.rock : move === 1 ? odds.paper : odds.scissors;
}

export function total({ rock, paper, scissors }: Odds): number {
  return rock + paper + scissors;
}

/** Adds `odds` to `sum`, scaled so that they bring `weight` in all. */
export function addScaled(sum: Odds, odds: Odds, weight: number): void {
  const scale = weight / total(odds);
  sum.rock += odds.rock * scale;
  sum.paper += odds.paper * scale;
  sum.scissors += odds.scissors * scale;
}

/** Any whole number as a move, counting round the circle. */
export function toMove(steps: number): Move {
  const rest = steps < 0 ? 2 - ((-steps - 1) % 3) : steps % 3;
  return rest === 0 ? 0 : rest === 1 ? 1 : 2;
}

/** 1 when `mine` wins, -1 when it loses, 0 for a draw. */
export function payoff(mine: number, theirs: number): number {
  return toMove(mine - theirs + 4) - 1;
}

/** The move with the largest weight. The earlier wins a tie. */
export function heaviest(rock: number, paper: number, scissors: number): Move {
  if (rock >= paper && rock >= scissors) return 0;
  return paper >= scissors ? 1 : 2;
}

/** The move that does best against the given weights of rock, paper and scissors. */
export function bestReply(rock: number, paper: number, scissors: number): Move {
  return heaviest(scissors - paper, rock - scissors, paper - rock);
}
