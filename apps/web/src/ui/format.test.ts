import { expect, test } from 'vitest';
import { ordinal } from '@fairground/view';
import { stopwatch } from './format.ts';

test('ranks read as they are spoken', () => {
  expect([1, 2, 3, 4, 11, 12, 21, 113].map(ordinal).join(' ')).toBe('1st 2nd 3rd 4th 11th 12th 21st 113th');
});

test('a time that rounds up carries into the minutes', () => {
  expect([7250, 59_999, 3_600_000].map(stopwatch)).toEqual(['0:07.25', '1:00.00', '60:00.00']);
});
