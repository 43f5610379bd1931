import { commitmentTo } from '../commitment.ts';
import { expect, test } from 'vitest';
import rpsCommentary from './commentary.ts';

function snapshot(view: object) {
  return {
    matchId: 'm',
    options: { opponent: 'random' },
    seats: [{ name: 'Ann' }, { name: 'House' }],
    view: { rounds: 0, scores: [0, 0], counts: [0, 0], thrown: [false, true], commitment: null, ...view },
  };
}

const committed = snapshot({ commitment: commitmentTo('scissors', 'salt') });
const revealing = (move: string, rounds = 1) =>
  snapshot({ rounds, last: { moves: ['rock', move], winner: null, salt: 'salt' } });

test('a house that plays another move than it committed to is called out', () => {
  expect(rpsCommentary(committed, revealing('scissors'))[1]).toContain('Checked');
  expect(rpsCommentary(committed, revealing('paper'))[1]).toContain('CHECK FAILED');
});

test('a round whose commitment was skipped is told with no claim about it', () => {
  expect(rpsCommentary(committed, revealing('paper', 2))).toEqual([expect.stringMatching(/^Round 2/)]);
});
