import { expect, test } from 'vitest';
import { blendViews, pictureAt } from './blend.ts';
import { wrappedPlaces } from './geometry.ts';
import { snapshotOf, viewAt } from './testing/snapshots.ts';

test('a body that bounced between two snapshots reaches the wall, and goes no further', () => {
  const [from, to] = [viewAt(0, { x: 90, vx: 600 }), viewAt(3, { x: 80, vx: -600 })];
  const path = [0, 0.5, 1, 2, 3].map((tick) => blendViews(from, to, tick, {}).entities[0].x);
  expect(path).toEqual([90, 95, 100, 90, 80].map((x) => expect.closeTo(x)));
});

test('between sparse frames, a bounce and a new body come only after the last check', () => {
  const from = snapshotOf(viewAt(0, { x: 0, vx: 600 }));
  const to = snapshotOf(viewAt(12, { x: 80, vx: -600 }, { x: 500 }));
  const at = (tick: number) => pictureAt(from, to, tick, {}).view.entities.map(({ x }) => Math.round(x));
  expect([6, 9, 10, 11, 12].map(at)).toEqual([[60], [90], [100], [90, 500], [80, 500]]);
});

test('in a wrapping field, a body crosses the edge and an angle crosses zero the short way', () => {
  const [from, to] = [viewAt(0, { x: 995, vx: 300, angle: 6.2 }), viewAt(3, { x: 10, vx: 300, angle: 0.1 })];
  const at = (tick: number) =>
    blendViews(from, to, tick, { wraps: true, angles: { angle: 'turn' } }).entities[0];
  expect(at(0.5)).toMatchObject({ x: expect.closeTo(997.5) });
  expect(at(1.5)).toMatchObject({ x: expect.closeTo(2.5), angle: expect.closeTo(6.29) });
});

test('a body that jumped is at one place or the other, never between', () => {
  const [from, to] = [viewAt(0, { x: 100, vx: 200 }), viewAt(3, { x: 500 })];
  expect([0, 1, 2, 3].map((tick) => blendViews(from, to, tick, {}).entities[0].x)).toEqual([
    100, 100, 500, 500,
  ]);
});

test('bodies come and go half way between two snapshots', () => {
  const [from, to] = [viewAt(0, { id: 1 }), viewAt(3, { id: 2 })];
  expect([1, 2].map((tick) => blendViews(from, to, tick, {}).entities.map(({ id }) => id))).toEqual([
    [1],
    [2],
  ]);
});

test('a body in a corner of a wrapping field shows in all four', () => {
  const field = { width: 100, height: 80 };
  expect(wrappedPlaces({ x: 2, y: 78 }, 5, field).map(({ x, y }) => [x, y])).toEqual([
    [2, 78],
    [2, -2],
    [102, 78],
    [102, -2],
  ]);
  expect(wrappedPlaces({ x: 50, y: 40 }, 5, field)).toHaveLength(1);
});
