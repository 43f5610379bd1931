import { random, randomItem, type House, type Stream } from 'fairground/game';
import { MOVES, type Move } from '../../spec.ts';
import { createExpert, type History } from './expert.ts';
import { ladderMove } from './ladder.ts';

export const HOUSE_NAMES = {
  random: 'The House',
  habit: 'The Habit',
  cycle: 'The Cycle',
  mirror: 'The Mirror',
  shifter: 'The Shifter',
  counter: 'The Counter',
  expert: 'The Expert',
} as const;

export function isHouse(opponent: string): opponent is keyof typeof HOUSE_NAMES {
  return opponent in HOUSE_NAMES;
}

const EXPERT_BYTES = 650_000;
const ROUNDS_PER_STEP = 10;

interface Chooser extends House<History, Move> {
  move(this: void, history: History, stream: Stream): Move;
}

/** The player in the house's seat, for one match. It is given only finished rounds. */
export function chooseHouse(opponent: keyof typeof HOUSE_NAMES): Chooser {
  if (opponent === 'random') return { move: (_history, stream) => randomItem(stream, MOVES) };
  if (opponent !== 'expert') return { move: (history, stream) => ladderMove(opponent, history, stream) };
  const expert = createExpert();
  return {
    move: (history, stream) => MOVES[expert(() => random(stream), history)],
    *catchUp({ player, house }) {
      for (let rounds = ROUNDS_PER_STEP; rounds < player.length; rounds += ROUNDS_PER_STEP) {
        expert(() => 0, { player: player.slice(0, rounds), house: house.slice(0, rounds) });
        yield;
      }
    },
    bytes: EXPERT_BYTES,
  };
}
