import { random, randomItem, type Stream } from 'fairground/game';
import { MOVES, type Move } from '../../spec.ts';
import { createExpert, type History } from './expert.ts';

export const HOUSE_NAMES = { random: 'The House', expert: 'The Expert' } as const;

/** The player in the house's seat, for one match. */
export function chooseHouse(opponent: keyof typeof HOUSE_NAMES): (stream: Stream, history: History) => Move {
  if (opponent === 'random') return (stream) => randomItem(stream, MOVES);
  const expert = createExpert();
  return (stream, history) => MOVES[expert(() => random(stream), history)];
}
