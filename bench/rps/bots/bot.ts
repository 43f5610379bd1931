import { bestReply, type Move, toMove } from '../../../packages/games/rps/rules/house/move.ts';

export type Random = () => number;

/** Called once a round, in order, with both sides' earlier moves. Any whole number is a move. */
type Play = (mine: readonly Move[], theirs: readonly Move[]) => number;

/** Starts a fresh player for one match. */
export type Bot = (random: Random) => Play;

/** The move made `rounds` ago, or rock before the match began. */
export function ago(moves: readonly Move[], rounds = 1): Move {
  return moves[moves.length - rounds] ?? 0;
}

export function anyMove(random: Random): Move {
  return toMove(Math.floor(random() * 3));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** A move drawn in proportion to the three weights. */
export function draw(random: Random, [rock = 0, paper = 0, scissors = 0]: readonly number[]): Move {
  const point = random() * (rock + paper + scissors);
  return point < rock ? 0 : point < rock + paper ? 1 : 2;
}

export function indexOfMost(values: readonly number[]): number {
  return values.indexOf(Math.max(...values));
}

export function replyTo([rock = 0, paper = 0, scissors = 0]: readonly number[]): Move {
  return bestReply(rock, paper, scissors);
}

/** Fades the counts by `decay`, then adds one for `move`. */
export function tally(counts: number[], move: number, decay = 1): void {
  counts.forEach((count, index) => (counts[index] = count * decay + (index === move ? 1 : 0)));
}
