import type { LineProtocol } from 'fairground/game';
import { HOUSE_SEAT, MOVES, rpsSpec, type Move } from '../spec.ts';

type Language = Record<Move, string>;

const ENGLISH: Language = { rock: 'ROCK', paper: 'PAPER', scissors: 'SCISSORS' };
const SWEDISH: Language = { rock: 'STEN', paper: 'PASE', scissors: 'SAX' };

/** A client sends a move, and gets the house's in the language that it last used. */
export const lineProtocol: LineProtocol = {
  // Some clients send dummy moves, so the house here never learns.
  options: { opponent: 'random' },
  connect(random) {
    let language = SWEDISH;
    return (line) => {
      const word = line.toUpperCase().replace('Å', 'A');
      language = [ENGLISH, SWEDISH].find((words) => Object.values(words).includes(word)) ?? language;
      const move = MOVES.find((candidate) => language[candidate] === word);
      // Other text gets a move of its own, since the committed one must stay secret.
      if (!move) return { answer: language[MOVES[random(MOVES.length)] ?? 'rock'] };
      return {
        action: { type: 'throw', move },
        answer(view) {
          const houseMove = rpsSpec.view.parse(view).last?.moves[HOUSE_SEAT];
          return houseMove ? language[houseMove] : undefined;
        },
      };
    };
  },
};
