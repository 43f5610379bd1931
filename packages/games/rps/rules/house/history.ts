import { type Move, toMove } from './move.ts';

/** Both sides' moves so far: strings of equal length, with one of `r`, `p` or `s` a round. */
export interface History {
  player: string;
  house: string;
}

export interface Round {
  player: Move;
  house: Move;
}

export const LETTERS = 'rps';

function readMove(moves: string, index: number): Move {
  const letter = moves.charAt(index);
  const move = LETTERS.indexOf(letter);
  if (move < 0) {
    throw new RangeError(`Round ${index + 1} holds ${JSON.stringify(letter)}, not r, p or s.`);
  }
  return toMove(move);
}

/** The rounds from index `from` on. */
export function readRounds({ player, house }: History, from = 0): Round[] {
  if (player.length !== house.length) {
    throw new RangeError(`The player has ${player.length} moves and the house ${house.length}.`);
  }
  const rounds: Round[] = [];
  for (let index = from; index < player.length; index++) {
    rounds.push({ player: readMove(player, index), house: readMove(house, index) });
  }
  return rounds;
}
