import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isClear } from './field.ts';
import { emptyField, start } from '../testing/field.ts';

test.each([
  [33, 20, [18, 18]],
  [18, 50, [10, 10]],
  [10, 100, []],
  [100, 20, [33, 33]],
  [45, 20, [18, 18]],
  [13, 100, []],
])('a rock of radius %i is worth %i, and leaves %j', (radius, points, pieces) => {
  const { state, ship, rock, tap, until } = emptyField();
  rock(ship.x, ship.y - 250, radius);
  tap('fire');
  until(() => ship.score > 0);
  expect(ship.score).toBe(points);
  expect(state.rocks.map((piece) => piece.radius)).toEqual(pieces);
  expect(new Set(state.rocks.map(({ vx, vy }) => `${vx > 0} ${vy > 0}`)).size).toBe(pieces.length);
  expect(state.shots).toEqual([]);
});

test('waves of 4, 6, 8, 10 and then 11 large rocks enter from the edges, clear of a ship that waits there', () => {
  const { state, ship, until } = start();
  const counts = [1, 2, 3, 4, 5, 6].map((wave) => {
    until(() => state.wave === wave);
    const { rocks } = state;
    expect(rocks.filter(({ x, y, radius }) => radius !== 33 || (x !== 0 && y !== 0))).toEqual([]);
    expect(isClear(ship, rocks, 100)).toBe(true);
    state.rocks = [];
    Object.assign(ship, { x: 1020, y: 300 });
    return rocks.length;
  });
  expect(counts).toEqual([4, 6, 8, 10, 11, 11]);
});

test.each([
  ['right', { x: 1010, y: 300, angle: 0 }, { x: 60, y: 300 }],
  ['top', { x: 300, y: 20, angle: 270 }, { x: 300, y: 700 }],
])('a shot hits across the %s edge', (_edge, from, { x, y }) => {
  const { played, ship, rock, tap } = emptyField();
  Object.assign(ship, from);
  rock(x, y, 10);
  tap('fire');
  played.step(15);
  expect(ship.score).toBe(100);
});

test('the part of a rock that hangs over a corner wrecks a ship on the other side', () => {
  const { played, ship, rock } = emptyField();
  Object.assign(ship, { x: 1015, y: 760 });
  rock(10, 10, 33);
  played.step(1);
  expect(ship.lives).toBe(2);
});

test('a shot hits a small rock in its path and misses one beside it, at any speed, heading and place', () => {
  const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
  const flight = fc.record({
    x: between(0, 1023),
    y: between(0, 767),
    heading: between(0, 2 * Math.PI),
    speed: between(400, 5000),
    ahead: between(30, 200),
    aside: fc.oneof(between(-11.9, 11.9), between(12.1, 40)),
  });
  const { played, state, ship, rock } = emptyField();
  ship.safeUntil = 1e9;
  const property = fc.property(flight, ({ x, y, heading, speed, ahead, aside }) => {
    const [ux, uy] = [Math.cos(heading), Math.sin(heading)];
    const ticks = Math.ceil((60 * ahead) / speed) + 1;
    state.rocks = [];
    rock((x + ux * ahead - uy * aside + 1024) % 1024, (y + uy * ahead + ux * aside + 768) % 768, 10);
    state.shots = [{ id: 9, x, y, vx: ux * speed, vy: uy * speed, radius: 2, seat: 0, endsAt: 1e9 }];
    played.step(ticks);
    expect(state.rocks).toHaveLength(aside < 12 ? 0 : 1);
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
});

test('a shot breaks only the nearer of two rocks that it could reach in one tick', () => {
  const { played, state, rock } = emptyField();
  const far = rock(160, 100, 10);
  rock(130, 100, 10);
  state.shots = [{ id: 9, x: 100, y: 100, vx: 5000, vy: 0, radius: 2, seat: 0, endsAt: 99 }];
  played.step(1);
  expect(state.rocks).toEqual([far]);
});
