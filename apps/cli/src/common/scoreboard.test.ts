import { expect, test } from 'vitest';
import { describeResult } from './scoreboard.ts';

test('a bot is marked as one, which also tells it from a person of the same name', () => {
  const seats = [
    { name: 'Ann', kind: 'bot' },
    { name: 'Ann', kind: 'person' },
  ];
  expect(describeResult(seats, { scores: [3, 1], winner: 0, reason: 'finished' })).toBe(
    'Match over. Ann [bot] wins. Final score: Ann [bot] 3, Ann 1.',
  );
});
