import { createStream, random as nextRandom } from '@fairground/engine';
import type { History } from '../history.ts';
import { payoff } from '../move.ts';

export type Strategy = (random: () => number, history: History) => number;

export function seeded(seed: number) {
  const stream = createStream(String(seed), 'test');
  return () => nextRandom(stream);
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
