import { createGame } from '@fairground/engine';
import { MOVES } from '../spec.ts';
import { opensCommitment } from '../commitment.ts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PlayedMatch } from '../../testing/play.ts';
import { rpsRules } from './index.ts';

const BEATS = { rock: 'scissors', paper: 'rock', scissors: 'paper' };

function start(options = {}, seed = 'rps') {
  const played = new PlayedMatch(createGame(rpsRules), { options, seed });
  const act = (seat, move, type = 'throw') => played.apply({ type: 'action', seat, action: { type, move } });
  return { played, act, view: () => played.match.view() };
}

test('against the house, every round opens its commitment with a new salt and scores the winner', () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...MOVES)),
      fc.constantFrom('random', 'expert'),
      fc.string(),
      (moves, opponent, seed) => {
        const { act, view } = start({ opponent }, seed);
        const scores = [0, 0];
        const salts = new Set();
        for (const move of moves) {
          const { commitment } = view();
          act(0, move);
          const { last } = view();
          const winner = move === last.moves[1] ? null : Number(BEATS[move] !== last.moves[1]);
          if (winner !== null) scores[winner]++;
          expect([last.winner, opensCommitment(commitment, last)]).toEqual([winner, true]);
          expect(opensCommitment(commitment, { ...last, moves: [move, BEATS[last.moves[1]]] })).toBe(false);
          salts.add(last.salt);
        }
        expect(view()).toMatchObject({ rounds: salts.size, scores });
      },
    ),
    { seed: 1, numRuns: 50 },
  );
});

test('the first two presses only count, on any button, and the third is the throw', () => {
  const { act, view } = start();
  const counts = ['rock', 'scissors', 'paper'].map(
    (move) => act(0, move, 'press') && [view().counts[0], view().rounds],
  );
  expect(counts).toEqual([
    [1, 0],
    [2, 0],
    [0, 1],
  ]);
  expect(view().last.moves[0]).toBe('paper');
});

test('a quick throw in the middle of a count ends the round and the count', () => {
  const { act, view } = start();
  act(0, 'rock', 'press');
  act(0, 'rock');
  expect(view()).toMatchObject({ rounds: 1, counts: [0, 0] });
});

test('the random house plays each move a third of the time, whatever it is thrown', () => {
  const { act, view } = start();
  for (let round = 0; round < 3000; round++) act(0, 'rock');
  for (const score of view().scores) expect(Math.abs(score - 1000)).toBeLessThan(90);
});

test('a duel is first to three, and a throw cannot be changed', () => {
  const { played, act, view } = start({ opponent: 'player' });
  for (let round = 0; round < 3; round++) {
    expect(played.running).toBe(true);
    act(1, 'paper');
    expect(act(1, 'scissors').error.code).toBe('already_thrown');
    act(0, 'rock');
  }
  expect(view()).toMatchObject({ commitment: null, last: { salt: null } });
  expect(played.finish().result).toEqual({ scores: [0, 3], winner: 1, reason: 'finished' });
});

test('a duel ends after three rounds in a row in which nobody throws', () => {
  const { played, act } = start({ opponent: 'player' });
  const timeOut = (times) => Array.from({ length: times }, () => played.apply({ type: 'timeout' }));
  timeOut(2);
  act(0, 'rock');
  timeOut(3);
  expect(played.running).toBe(true);
  timeOut(1);
  expect(played.finish().result).toEqual({ scores: [1, 0], winner: 0, reason: 'finished' });
});

test('leaving a duel loses it, even from ahead', () => {
  const { played, act } = start({ opponent: 'player' });
  act(0, 'paper');
  act(1, 'rock');
  expect(played.finish().result).toEqual({ scores: [1, 0], winner: 1, reason: 'left' });
});

test("the expert's findings are shown only once the match is over", () => {
  const { played, act, view } = start({ opponent: 'expert' });
  for (let round = 0; round < 30; round++) act(0, 'rock');
  expect(view().habits).toBeNull();
  played.finish();
  expect(view().habits[0].text).toContain('rock');
});

test('a duel of a set number of throws goes past any number of wins, and can be drawn', () => {
  const { played, act } = start({ opponent: 'player', throws: 8, wins: 1 });
  for (let round = 0; round < 8; round++) {
    expect(played.running).toBe(true);
    act(0, 'rock');
    act(1, round < 4 ? 'paper' : 'scissors');
  }
  expect(played.finish().result).toEqual({ scores: [4, 4], winner: null, reason: 'finished' });
});
