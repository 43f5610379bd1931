import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { createStream, random, randomHex, randomInt } from './rng.ts';

test('a stream is the HMAC of its purpose and a counter', () => {
  const block = (index) => createHmac('sha256', 'seed').update(`salt:${index}`).digest('hex');
  expect(randomHex(createStream('seed', 'salt'), 16)).toBe(block(0) + block(1));
});

test('a stream that is saved part of the way through a block carries on the same', () => {
  const stream = createStream('seed', 'rocks');
  randomHex(stream, 3);
  const copy = JSON.parse(JSON.stringify(stream));
  const draw = (from) => Array.from({ length: 20 }, () => random(from));
  expect(draw(copy)).toEqual(draw(stream));
});

test('whole numbers come up evenly', () => {
  const stream = createStream('seed', 'dice');
  const counts = Array(6).fill(0);
  for (let roll = 0; roll < 60_000; roll++) counts[randomInt(stream, 6)]++;
  const chiSquare = counts.reduce((sum, count) => sum + (count - 10_000) ** 2 / 10_000, 0);
  // The 99.9% point for five degrees of freedom.
  expect(chiSquare).toBeLessThan(20.5);
});
