/** 0 is rock, 1 paper and 2 scissors, so each move loses to the next. */
export type Move = 0 | 1 | 2;

export const MOVES: readonly Move[] = [0, 1, 2];

/** Any whole number as a move, counting round the circle. */
export function toMove(steps: number): Move {
  const rest = ((steps % 3) + 3) % 3;
  return rest === 0 ? 0 : rest === 1 ? 1 : 2;
}

/** 1 when `mine` wins, -1 when it loses, 0 for a draw. */
export function payoff(mine: number, theirs: number): number {
  return toMove(mine - theirs + 1) - 1;
}

/** The move that does best against the given odds (or weights) of rock, paper and scissors. */
export function bestReply(rock: number, paper: number, scissors: number): Move {
  const withRock = scissors - paper;
  const withPaper = rock - scissors;
  const withScissors = paper - rock;
  if (withRock >= withPaper && withRock >= withScissors) return 0;
  return withPaper >= withScissors ? 1 : 2;
}
