import { expect, test } from 'vitest';
import { formatTime, parseTime } from './clock-time.ts';

test.for(['65', '65.0', '65s', '1:05', '0:01:05', '1m5s', ' 1M 5S '])('%j is 65 seconds in', (text) => {
  expect(parseTime(text)).toBe(65_000);
});

test.for(['', 'soon', '-3', '1e9', '1:2:3:4'])('%j means the start', (text) => {
  expect(parseTime(text)).toBe(0);
});

test('a moment keeps its milliseconds in a link, and loses them on the clock', () => {
  expect(parseTime('1.005')).toBe(1005);
  expect([0, 9999, 65_000, 3_600_000].map(formatTime)).toEqual(['0:00', '0:09', '1:05', '60:00']);
});
