import fc from 'fast-check';
import { expect, test } from 'vitest';
import { atan2, clamp, cos, shortWay, sin, wrap } from './maths.ts';

const SEEDED = { seed: 1, numRuns: 2000 };
const number = fc.oneof(
  fc.double({ min: -1000, max: 1000, noNaN: true }),
  fc.integer({ min: -1e6, max: 1e6 }).map((n) => n / 1000),
);

test('sine and cosine agree with the built-in ones to twelve places', () => {
  fc.assert(
    fc.property(number, (angle) => {
      expect(sin(angle)).toBeCloseTo(Math.sin(angle), 12);
      expect(cos(angle)).toBeCloseTo(Math.cos(angle), 12);
    }),
    SEEDED,
  );
});

test('atan2 agrees with the built-in one in every quadrant', () => {
  fc.assert(
    fc.property(number, number, (y, x) => {
      expect(atan2(y, x)).toBeCloseTo(Math.atan2(y + 0, x + 0), 14);
    }),
    SEEDED,
  );
});

test('quarter turns are exact, and nothing gives -0', () => {
  expect([-0, Math.PI / 2, Math.PI, -Math.PI / 2].map(sin)).toEqual([0, 1, 0, -1]);
  expect([-0, Math.PI / 2, Math.PI, -Math.PI / 2].map(cos)).toEqual([1, 0, -1, 0]);
  expect([atan2(-0, 1), wrap(-10, 10), clamp(-0, -1, 1), shortWay(3, 3, 10)]).toEqual([0, 0, 0, 0]);
});

test('wrapping stays inside the circle, and the short way is at most half of it', () => {
  fc.assert(
    fc.property(number, number, (from, to) => {
      expect(wrap(from, 768)).toBeGreaterThanOrEqual(0);
      expect(wrap(from, 768)).toBeLessThan(768);
      const step = shortWay(from, to, 768);
      const laps = (from + step - to) / 768;
      expect(Math.abs(step)).toBeLessThanOrEqual(384);
      expect(laps).toBeCloseTo(Math.round(laps), 9);
    }),
    SEEDED,
  );
});
