import { distance, distanceToWall } from '@fairground/engine';
import { EGG_COUNT } from '../spec.ts';
import { isRock, packCavern, rockFaces, unpackCavern } from '../map.ts';
import { expect, test } from 'vitest';
import { cellAt, facesNear, gridOf, openAir, stepsTo, UNREACHED } from './rock.ts';
import { dragonRules } from './index.ts';
import { countEggs, type DragonState, type Egg } from './state.ts';
import { dragonGame, flyCavern, layOut, type Habits } from '../testing/flight.ts';
import { scout } from '../testing/scout.ts';

const SLOW = 120_000;
const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);
const fates = ({ eggs }: DragonState) => eggs.map(({ fate }) => fate);
const ALL_EATEN = Array(EGG_COUNT).fill('eaten');

const nearest: Habits['choose'] = (eggs, { dragons: [dragon] }, navigator) => {
  const steps = (egg: Egg) => navigator.stepsBetween(dragon, egg);
  return eggs.toSorted((a, b) => steps(a) - steps(b))[0];
};

test(
  'a cavern is all one cave, with twelve eggs on its floors and room for four dragons',
  () => {
    for (const seed of seeds(60)) {
      const { map, eggs, dragons } = layOut(seed, 4);
      const grid = gridOf(map);
      const start = cellAt(grid, dragons[0]);
      const [steps, roomySteps] = [stepsTo(grid, [start]), stepsTo(openAir(grid), [start])];
      expect(grid.rock.every((rock, cell) => rock === Number(steps[cell] === UNREACHED))).toBe(true);
      expect(eggs).toHaveLength(EGG_COUNT);
      for (const egg of eggs) {
        const cell = cellAt(grid, egg);
        expect([grid.rock[cell], grid.rock[cell + map.columns]]).toEqual([0, 1]);
        expect(roomySteps[cell - map.columns]).not.toBe(UNREACHED);
        expect([...eggs, ...dragons].filter((other) => distance(egg, other) < 100)).toEqual([egg]);
      }
      for (const dragon of dragons) {
        expect(steps[cellAt(grid, dragon)]).not.toBe(UNREACHED);
        expect(
          facesNear(grid, dragon).filter((face) => distanceToWall(dragon, face) < dragon.radius),
        ).toEqual([]);
      }
    }
  },
  SLOW,
);

test('a map packs without loss, and its faces join into closed loops with the rock on their right', () => {
  const { map } = layOut('faces');
  const grid = unpackCavern(map);
  expect(packCavern(grid)).toEqual(map);
  const faces = seeds(map.rows).flatMap((row) =>
    seeds(map.columns).flatMap((column) => rockFaces(grid, column, row)),
  );
  expect(faces.length).toBeGreaterThan(500);
  expect(faces.map(({ x1, y1 }) => `${x1},${y1}`).sort()).toEqual(
    faces.map(({ x2, y2 }) => `${x2},${y2}`).sort(),
  );
  for (const { x1, y1, x2 } of faces.filter((face) => face.y1 === face.y2)) {
    const rightOfIt = y1 + Math.sign(x2 - x1);
    expect(isRock(grid, Math.floor(x1 / map.cell), Math.floor(rightOfIt / map.cell))).toBe(true);
  }
});

test('the daily cavern is the same all day and new the next, and a random one is shared with nobody', () => {
  const daily = (day: string, seats = 1) => dragonGame.sharedLayout({ cavern: 'daily', seats }, day);
  expect(daily('2030-01-01', 4)).toBe(daily('2030-01-01'));
  expect(daily('2030-01-02')).not.toBe(daily('2030-01-01'));
  expect(dragonGame.sharedLayout({}, '2030-01-01')).toBeUndefined();
  expect(layOut(1, 4).eggs.map(({ x, ripeAt }) => [x, ripeAt])).toEqual(
    layOut(1).eggs.map(({ x, ripeAt }) => [x, ripeAt]),
  );
  expect(layOut(2).map).not.toEqual(layOut(1).map);
});

test(
  'in 200 caverns, a pilot that knows the route and has only the keys eats all twelve, unharmed',
  () => {
    for (const seed of seeds(200)) {
      const state = flyCavern(layOut(seed));
      expect([seed, fates(state), state.dragons[0].life]).toEqual([seed, ALL_EATEN, state.tuning.life]);
    }
  },
  SLOW,
);

test(
  'so does one that reacts in a fifth of a second, wastes a third of its moves and rests after each egg',
  () => {
    for (const seed of seeds(40)) {
      const state = flyCavern(layOut(seed), { reaction: 12, dawdling: 0.22, fumbling: 0.11, breather: 90 });
      expect([seed, fates(state)]).toEqual([seed, ALL_EATEN]);
    }
  },
  SLOW,
);

test(
  'taking the nearest egg fails: at once it is poison, and while one waits for it another hatches',
  () => {
    for (const seed of seeds(30)) {
      expect(fates(flyCavern(layOut(seed), { choose: nearest, isHasty: true }))).toContain('poisoned');
      expect(fates(flyCavern(layOut(seed), { choose: nearest }))).toContain('hatched');
    }
  },
  SLOW,
);

test(
  'a newcomer who knows only what it has seen, and dawdles, gets some of the eggs but seldom all',
  () => {
    const scores = seeds(12).map((seed) => {
      const state = layOut(seed);
      const stage = dragonRules.stage.build(state);
      for (let turn = 0; !dragonRules.isFinished(state); turn++) {
        const keys = turn % 3 === 2 ? [] : scout(dragonRules.view(state, false), stage, 0);
        for (let tick = 0; tick < 10 && !dragonRules.isFinished(state); tick++)
          dragonRules.tick(state, [keys]);
      }
      return countEggs(state, 'eaten');
    });
    expect(Math.min(...scores)).toBeGreaterThanOrEqual(2);
    expect(scores.filter((score) => score === EGG_COUNT).length).toBeLessThanOrEqual(scores.length / 4);
  },
  SLOW,
);

test('the map does not tell where the eggs are, since it has more hollows than there are eggs', () => {
  const shape = ['.......', '.......', '?.....?', '?#...#?', '??###??'];
  const counts = seeds(20).map((seed) => {
    const { rock, columns } = gridOf(layOut(seed).map);
    const fits = (corner) =>
      shape.every((row, down) =>
        [...row].every(
          (mark, across) => mark === '?' || rock[corner + down * columns + across] === Number(mark === '#'),
        ),
      );
    return rock.filter((_, corner) => fits(corner)).length;
  });
  expect(counts.reduce((sum, count) => sum + count) / counts.length).toBeGreaterThan(EGG_COUNT + 2);
});
