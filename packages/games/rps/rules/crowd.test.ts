import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PlayedMatch } from '../../testing/play.ts';
import { rulesFor } from '../../testing/rules-for.ts';
import { MOVES } from '../spec.ts';

function crowd(seats: number) {
  const options = { opponent: 'crowd', seats };
  const played = new PlayedMatch(rulesFor('rps', options), { options });
  const play = (seat, move) => played.apply({ type: 'action', seat, action: { type: 'throw', move } });
  return { played, play, match: played.match };
}

test('a throw gains a point for each that it beats and loses one for each that beats it, and a miss does no better', () => {
  const beats = (a, b) => MOVES.indexOf(a) === (MOVES.indexOf(b) + 1) % 3;
  const throws = fc.array(fc.constantFrom(...MOVES, null), { minLength: 2, maxLength: 64 });
  const property = fc.property(throws, (moves) => {
    const { played, play, match } = crowd(moves.length);
    moves.forEach((move, seat) => move && play(seat, move));
    if (moves.includes(null)) played.apply({ type: 'timeout' });
    const thrown = moves.filter(Boolean);
    const gain = (move) =>
      thrown.filter((other) => beats(move, other)).length -
      thrown.filter((other) => beats(other, move)).length;
    const worst = Math.min(0, ...thrown.map(gain));
    expect(match.scores()).toEqual(moves.map((move) => (move ? gain(move) : worst)));
  });
  fc.assert(property, { seed: 17, numRuns: 100 });
});

test('a throw is hidden and final until the round is over, and there are ten rounds of eight seconds', () => {
  const { played, play, match } = crowd(3);
  play(0, 'paper');
  expect(JSON.stringify(match.view())).not.toContain('paper');
  expect(play(0, 'rock')).toMatchObject({ error: { code: 'already_thrown' } });
  expect(match.turn()).toEqual({ key: 0, seconds: 8, seats: [1, 2] });
  for (let round = 0; round < 10; round++) played.apply({ type: 'timeout' });
  expect(match.dueEnd()).toBe('finished');
});

test('nobody waits for one who has left, and leaving keeps no lead', () => {
  const { played, play, match } = crowd(3);
  play(0, 'paper');
  play(1, 'rock');
  played.apply({ type: 'leave', seat: 2 });
  expect(match.view()).toMatchObject({ rounds: 1, scores: [1, -1, -1] });
});
