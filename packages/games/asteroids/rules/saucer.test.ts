import { shortWay } from '@fairground/engine';
import { expect, test } from 'vitest';
import { offset } from './field.ts';
import { addSaucer } from './saucer.ts';
import type { Saucer } from './state.ts';
import { emptyField } from '../testing/field.ts';

/** Lets saucers come and go, past a ship that nothing can hit and a rock that is kept out of their way. */
function watch(score: number, ticks: number, wave = 1) {
  const { played, state, ship, rock } = emptyField();
  Object.assign(ship, { score, safeUntil: 1e9 });
  Object.assign(state, { quietTicks: 0, wave });
  const visits = new Map<number, { cameAt: number; path: Saucer[]; shotsAt: number[]; errors: number[] }>();
  for (let most = 0; state.tick < ticks; expect(most).toBeLessThan(2)) {
    state.shots = [];
    state.rocks = [];
    rock(512, ((state.saucers[0]?.y ?? 0) + 384) % 768, 10);
    played.step(1);
    most = Math.max(most, state.saucers.length);
    const [[saucer], [shot]] = [state.saucers, state.shots];
    if (!saucer) continue;
    const visit = visits.get(saucer.id) ?? { cameAt: state.tick, path: [], shotsAt: [], errors: [] };
    visits.set(saucer.id, visit);
    visit.path.push({ ...saucer });
    if (!shot) continue;
    const toShip = offset({ x: shot.x - shot.vx / 60, y: shot.y - shot.vy / 60 }, ship);
    const error = shortWay(Math.atan2(toShip.y, toShip.x), Math.atan2(shot.vy, shot.vx), 2 * Math.PI);
    visit.shotsAt.push(state.tick);
    visit.errors.push(Math.abs((error * 180) / Math.PI));
  }
  return [...visits.values()];
}

const gaps = (ticks: number[]) => ticks.slice(1).map((tick, index) => tick - ticks[index]);

test('saucers come one at a time, ever sooner, and zig-zag right across at 125 px/s', () => {
  const visits = watch(0, 6000);
  const waits = gaps(visits.map(({ cameAt }) => cameAt));
  expect(waits.length).toBeGreaterThan(2);
  expect(gaps(waits).filter((change) => change >= 0)).toEqual([]);
  const [{ path }] = visits;
  expect(new Set(path.map(({ vx }) => Math.abs(vx)))).toEqual(new Set([125]));
  expect(new Set(path.map(({ vy }) => vy)).size).toBe(3);
  expect(Math.abs(path[0].x - path[path.length - 1].x)).toBeGreaterThan(1020);
});

test('a saucer fires every 2/3 s, and more often in later waves', () => {
  expect(new Set(gaps(watch(0, 1500)[0].shotsAt))).toEqual(new Set([40]));
  expect(new Set(gaps(watch(0, 1500, 9)[0].shotsAt))).toEqual(new Set([32]));
});

test('saucers are large at first, of both sizes later, and all small from 30,000 points', () => {
  const sizes = (score: number) => new Set(watch(score, 10_000).map(({ path }) => path[0].small));
  expect([0, 15_000, 30_000].map(sizes)).toEqual([new Set([false]), new Set([false, true]), new Set([true])]);
});

test.each([
  ['a large saucer fires at random', 0, 150, 180],
  ['a small one aims within 22°', 30_000, 18, 22.2],
  ['a small one aims within 11° from 35,000 points', 35_000, 9, 11.2],
])('%s', (_rule, score, least, most) => {
  const worst = Math.max(...watch(score, 6000).flatMap(({ errors }) => errors));
  expect(worst).toBeGreaterThan(least);
  expect(worst).toBeLessThanOrEqual(most);
});

test.each([
  ['large', 200],
  ['small', 1000],
])('a %s saucer is worth %i', (size, points) => {
  const { state, ship, tap, played } = emptyField();
  addSaucer(state, { x: ship.x, y: ship.y - 50 }, size === 'small');
  tap('fire');
  played.step(4);
  expect([ship.score, state.saucers]).toEqual([points, []]);
});

test("a saucer's shots wreck ships and break rocks, and score for nobody", () => {
  const { state, ship, rock, played } = emptyField();
  rock(100, 100, 10);
  state.shots = [100, 512].map((x) => ({ id: x, x, y: 20, vx: 0, vy: 600, radius: 2, endsAt: 99 }));
  played.step(40);
  expect([state.rocks, ship.lives, ship.score]).toEqual([[], 2, 0]);
});

test('a saucer and a rock destroy each other', () => {
  const { state, rock, played } = emptyField();
  addSaucer(state, { x: 100, y: 100 }, false);
  rock(135, 100, 10);
  played.step(10);
  expect([state.rocks, state.saucers]).toEqual([[], []]);
});
