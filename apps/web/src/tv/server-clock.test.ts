import { expect, test } from 'vitest';
import { ServerClock } from './server-clock.ts';

const HOUR = 3_600_000;
const active = (ms: number, createdMs = 0) => [
  { activeAt: new Date(ms).toISOString(), createdAt: new Date(createdMs).toISOString() },
];

test('a clock that is an hour out is put right as soon as a player does something', () => {
  const clock = new ServerClock();
  clock.read(active(HOUR), 2 * HOUR);
  expect(clock.read(active(HOUR + 10_000), 2 * HOUR + 10_000)).toBe(HOUR + 10_000);
  expect(clock.read([], 2 * HOUR + 50_000)).toBe(HOUR + 50_000);
});

test('a new room puts it right too, within one step of activeAt', () => {
  const clock = new ServerClock();
  clock.read(active(HOUR), 2 * HOUR);
  expect(clock.read(active(HOUR, HOUR + 3000), 2 * HOUR + 3000)).toBe(HOUR + 3000);
});

test('a right clock is left alone, by old rooms and by new play', () => {
  const clock = new ServerClock();
  expect(clock.read(active(HOUR), 2 * HOUR)).toBe(2 * HOUR);
  expect(clock.read(active(2 * HOUR), 2 * HOUR + 9000)).toBe(2 * HOUR + 9000);
});
