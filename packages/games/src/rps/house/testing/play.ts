import type { History } from '../history.ts';
import { payoff } from '../move.ts';

export type Strategy = (random: () => number, history: History) => number;

export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const again = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((again ^ (again >>> 16)) >>> 0) / 2 ** 32;
  };
}

export const anyMove: Strategy = (random) => Math.floor(random() * 3);

/** The latest move, or rock before there is one. */
export const last = (moves: string) => 'rps'.indexOf(moves.at(-1) ?? 'r');

export function play(player: Strategy, house: Strategy, rounds: number, seed = 1) {
  const random = seeded(seed);
  let history: History = { player: '', house: '' };
  let houseLead = 0;
  for (let round = 0; round < rounds; round++) {
    const theirs = player(random, history) % 3;
    const ours = house(random, history) % 3;
    houseLead += payoff(ours, theirs);
    history = { player: history.player + 'rps'[theirs], house: history.house + 'rps'[ours] };
  }
  return { history, houseLead };
}
