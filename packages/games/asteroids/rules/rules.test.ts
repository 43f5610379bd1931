import { SCENE_RANGES, type SceneLayout } from '../scene/index.ts';
import type { Key } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { start } from '../testing/field.ts';
import { entitiesOf, pilot } from '../testing/pilot.ts';
import { SCENE } from '../testing/sample.ts';

test("a scene's match starts as its picture stands", () => {
  const view = start({ scene: SCENE }).view();
  expect(view).toMatchObject({ scores: [29_900], lives: [2] });
  expect(entitiesOf(view, 'ship')).toMatchObject([{ x: 200, y: 600 }]);
  expect(entitiesOf(view, 'saucer')).toMatchObject(SCENE.aliens);
  expect(entitiesOf(view, 'rock').map(({ x, y, radius }) => ({ x, y, size: radius }))).toEqual(
    SCENE.asteroids,
  );
});

test('a scene with no asteroids goes on to the second wave when its aliens have gone', () => {
  const { state, ship, until } = start({ scene: { ...SCENE, asteroids: [] } });
  ship.safeUntil = 1e9;
  until(() => state.wave === 2);
  expect([state.rocks.length, state.saucers.length]).toEqual([6, 0]);
});

test('the most crowded scene is playable to its end, and stays bounded', () => {
  const { asteroids, aliens, lives, size } = SCENE_RANGES;
  const scene: SceneLayout = {
    score: 0,
    lives: lives.max,
    ship: { x: 265, y: 290, color: 'red' },
    aliens: Array.from({ length: aliens.max }, () => ({ x: 265, y: 290, color: 'red' })),
    asteroids: Array.from({ length: asteroids.max }, (_, index) => ({
      x: 100 + 164 * (index % 6),
      y: 100 + 189 * Math.floor(index / 6),
      size: size.max,
    })),
  };
  const { played, state, view, hold } = start({ scene });
  let [keys, away, longestAway, mostRocks]: [Key[], number, number, number] = [[], 0, 0, 0];
  while (played.running && state.wave === 1) {
    hold((keys = pilot(view(), 0, keys)), 3);
    if (state.tick < 120) expect(view().lives).toEqual([lives.max]);
    away = state.ships[0].status === 'flying' ? 0 : away + 3;
    longestAway = Math.max(longestAway, away);
    mostRocks = Math.max(mostRocks, state.rocks.length);
  }
  expect(state.ships[0].score).toBeGreaterThan(0);
  expect(longestAway / 60).toBeLessThan(15);
  expect(mostRocks).toBeLessThanOrEqual(8 * asteroids.max);
});
