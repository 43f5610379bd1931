import { type History, readRounds } from './history.ts';
import { Learner } from './learner.ts';
import { type Move, toMove } from './move.ts';

export type { History };

/** Comparing a slice is a block compare, where `startsWith` walks letter by letter. */
function continues(moves: string, start: string): boolean {
  return moves.slice(0, start.length) === start;
}

/**
 * A house that learns the player's habits. What it has learnt is only a cache of the history, so
 * its move depends on nothing but the history and `random`, and a restart changes nothing.
 */
export function createExpert(): (random: () => number, history: History) => Move {
  // It is large, so it is made only once there is something to learn.
  let learner: Learner | undefined;
  let seen: History = { player: '', house: '' };

  return (random, history) => {
    if (!continues(history.player, seen.player) || !continues(history.house, seen.house)) {
      learner = undefined;
      seen = { player: '', house: '' };
    }
    for (const round of readRounds(history, seen.player.length)) (learner ??= new Learner()).learn(round);
    seen = { player: history.player, house: history.house };
    return learner?.reply() ?? toMove(Math.floor(random() * 3));
  };
}
