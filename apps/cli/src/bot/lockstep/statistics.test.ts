import { createStream, random } from '@fairground/engine';
import { expect, test } from 'vitest';
import { criticalT, estimate, isMoreThanNoise } from './statistics.ts';

test('a mean comes with its standard error', () => {
  expect(estimate([2, 4, 6, 8])).toEqual({ mean: 5, error: expect.closeTo(1.291, 3) });
  expect(estimate([7])).toEqual({ mean: 7, error: null });
});

test.each([
  [11, 2.201],
  [19, 2.093],
  [100, 1.984],
])("Student's t for %i degrees is %f", (degrees, value) => {
  expect(criticalT(degrees)).toBeCloseTo(value, 2);
});

test('two equal bots are told apart about one time in twenty', () => {
  const stream = createStream('seed', 'scores');
  const noise = () => Array.from({ length: 12 }, () => random(stream) - random(stream));
  const alarms = Array.from({ length: 2000 }, noise).filter(isMoreThanNoise).length;
  expect(alarms / 2000).toBeCloseTo(0.05, 1.5);
});
