import { distance, distanceToWall, type Point } from '@fairground/engine';
import { KEYS } from '@fairground/protocol';
import type { DragonView } from '../spec.ts';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellAt, facesNear, gridOf, isClearBetween } from './rock.ts';
import { dragonRules } from './index.ts';
import { FIRST_ID, type DragonState } from './state.ts';
import { dragonGame, layOut, start } from '../testing/flight.ts';
import { Navigator } from '../testing/pilot.ts';
import { TUNING } from './tuning.ts';

const NEVER = 100_000;
const kinds = (view: DragonView) => view.entities.map(({ kind }) => kind);
const happened = (view: DragonView) =>
  view.events.filter(({ tick }) => tick === view.tick).map(({ kind }) => kind);

/** Only the first egg of the route ever hatches. */
function quietCavern(seats = 1) {
  const cavern = start({ seats });
  for (const egg of cavern.state.eggs.slice(1)) egg.hatchAt = NEVER;
  return { ...cavern, egg: cavern.state.eggs[0] };
}

function putHatchling(state: DragonState, { x, y }: Point, restUntil = NEVER) {
  const id = FIRST_ID.hatchling + state.hatchlings.length;
  state.hatchlings.push({ id, x, y, vx: 0, vy: 0, radius: 16, restUntil });
}

describe('an egg', () => {
  test('is poison on the tick before it ripens', () => {
    const { egg, put, stepTo, view } = quietCavern();
    stepTo(egg.ripeAt - 2);
    put(egg);
    stepTo(egg.ripeAt - 1);
    expect(view()).toMatchObject({ score: 0, eggsLeft: 11, life: [TUNING.life - TUNING.poisonDamage] });
    expect([egg.fate, happened(view())]).toEqual(['poisoned', expect.arrayContaining(['poison'])]);
  });

  test.each(['ripeAt', 'hatchAt'] as const)('scores one at the %s end of its ripeness', (end) => {
    const { egg, put, stepTo, view } = quietCavern();
    const tick = end === 'ripeAt' ? egg.ripeAt : egg.hatchAt - 1;
    stepTo(tick - 1);
    put(egg);
    stepTo(tick);
    expect(view()).toMatchObject({ score: 1, eggsLeft: 11, life: [TUNING.life] });
    expect(egg.meal).toEqual({ tick, seat: 0 });
  });

  test('is shown ripe, and then as a hatchling, each from its own tick', () => {
    const { egg, put, stepTo, view } = quietCavern();
    put({ x: egg.x, y: egg.y - 100 });
    const seenAt = (tick: number) => {
      stepTo(tick);
      const shown = view().entities.find(({ id }) => id === egg.id);
      return [
        shown?.kind === 'egg' ? shown.ripe : 'gone',
        kinds(view()).includes('hatchling'),
        happened(view()),
      ];
    };
    expect(seenAt(egg.ripeAt - 1)).toEqual([false, false, []]);
    expect(seenAt(egg.ripeAt)).toEqual([true, false, ['ripen']]);
    expect(seenAt(egg.hatchAt - 1)).toEqual([true, false, []]);
    expect(seenAt(egg.hatchAt)).toEqual(['gone', true, ['hatch']]);
    expect(view().nests).toContainEqual(expect.objectContaining({ id: egg.id, fate: 'hatched' }));
  });

  test('is in no view until a dragon is near, and is charted from then on', () => {
    const { state, played, put, view } = quietCavern();
    const egg = state.eggs.findLast(({ id, x }) => id === null && x > 1000);
    const isShown = (gap: number) => {
      put({ x: egg.x - gap, y: egg.y });
      played.step(1);
      return [view().entities, view().nests].map((rows) =>
        rows.some(({ x, y }) => x === egg.x && y === egg.y),
      );
    };
    expect(isShown(TUNING.sight + 1)).toEqual([false, false]);
    expect(isShown(TUNING.sight)).toEqual([true, true]);
    expect(isShown(900)).toEqual([true, true]);
  });

  test('that hatches unfound is heard from nowhere, and the report gives its fate but not its place', () => {
    const { state, played, stepTo, view } = start();
    const egg = state.eggs.find(({ id }) => id === null);
    state.dragons[0].safeUntil = NEVER;
    stepTo(egg.hatchAt);
    expect(view().events.at(-1)).toMatchObject({ kind: 'screech', x: 0, y: 0 });
    expect(view().report).toBeUndefined();
    played.finish();
    expect(view().report).toHaveLength(12);
    expect(view().report).toContainEqual({ fate: 'hatched', ripeAt: egg.ripeAt, hatchAt: egg.hatchAt });
  });
});

describe('breath', () => {
  test('is fire, then smoke for three seconds, then fire again', () => {
    const pressedAt = (tick: number) => {
      const { hold, view } = start();
      hold(['fire'], 1);
      expect(kinds(view())).toContain('fireball');
      hold([], tick - 2);
      hold(['fire'], 1);
      return kinds(view()).filter((kind) => kind === 'fireball' || kind === 'smoke');
    };
    expect(pressedAt(180)).toEqual(['smoke']);
    expect(pressedAt(181)).toEqual(['fireball']);
  });

  test('comes once a press, and smoke does not put off the recharge', () => {
    const { hold, view, dragon } = start();
    hold(['fire'], 20);
    hold([], 1);
    hold(['fire'], 5);
    const breaths = view().events.filter(({ kind }) => kind === 'fire' || kind === 'smoke');
    expect([breaths.map(({ kind }) => kind), dragon.fireAt]).toEqual([['fire', 'smoke'], 181]);
  });

  test('kills one hatchling if it is fire, even a little off its line, and none if it is smoke', () => {
    const { hold, state, dragon } = start();
    for (const ahead of [110, 130]) putHatchling(state, { x: dragon.x + ahead, y: dragon.y - 60 });
    hold(['fire'], 30);
    expect(state.hatchlings).toHaveLength(1);
    Object.assign(state.hatchlings[0], { x: dragon.x + 50, y: dragon.y });
    hold([], 1);
    hold(['fire'], 60);
    expect(state.hatchlings).toHaveLength(1);
  });

  test('goes the way the dragon faces', () => {
    const { hold, view } = start();
    hold(['left'], 1);
    hold(['fire'], 1);
    expect(view().entities.find(({ kind }) => kind === 'fireball')).toMatchObject({
      vx: -TUNING.fireSpeed,
      vy: 0,
    });
  });

  test('stops at rock', () => {
    const { egg, put, hold, view } = quietCavern();
    put({ x: egg.x, y: egg.y - 100 });
    hold(['down', 'fire'], 1);
    hold([], 15);
    expect(view().events.find(({ kind }) => kind === 'scorch')?.y).toBeLessThan(egg.y + 22);
    expect(kinds(view())).not.toContain('fireball');
  });
});

describe('a hatchling', () => {
  test('finds its way from the farthest egg, round the rock, to bite', () => {
    for (let seed = 0; seed < 20; seed++) {
      const state = layOut(seed);
      const [dragon] = state.dragons;
      for (const egg of state.eggs) egg.hatchAt = NEVER;
      const [egg] = state.eggs.toSorted((a, b) => distance(b, dragon) - distance(a, dragon));
      egg.hatchAt = 1;
      expect(isClearBetween(gridOf(state.map), egg, dragon)).toBe(false);
      while (dragon.life === TUNING.life && state.tick < 60 * 60) dragonRules.tick(state, [[]]);
      expect([seed, dragon.life]).toEqual([seed, TUNING.life - TUNING.biteDamage]);
    }
  }, 60_000);

  test('leaves a bitten dragon a second to get away, even from a brood', () => {
    const { state, dragon, played } = quietCavern();
    for (let count = 0; count < 3; count++) putHatchling(state, dragon, 0);
    played.step(TUNING.safeTicks);
    expect(dragon.life).toBe(TUNING.life - TUNING.biteDamage);
    played.step(30);
    expect(dragon.life).toBe(TUNING.life - 2 * TUNING.biteDamage);
  });
});

test('the dragon never enters rock, whatever keys are held, even at six times its speed', () => {
  const moves = fc.array(fc.tuple(fc.subarray([...KEYS]), fc.integer({ min: 1, max: 120 })), {
    minLength: 25,
  });
  const property = fc.property(fc.nat(), fc.constantFrom(1, 6), moves, (seed, haste, script) => {
    const state = layOut(seed);
    state.tuning = { ...TUNING, flightSpeed: haste * TUNING.flightSpeed };
    const [grid, [dragon]] = [gridOf(state.map), state.dragons];
    for (const [keys, ticks] of script) {
      for (let tick = 0; tick < ticks; tick++) {
        dragonRules.tick(state, [keys]);
        const clearance = Math.min(...facesNear(grid, dragon).map((face) => distanceToWall(dragon, face)));
        if (grid.rock[cellAt(grid, dragon)] || clearance < dragon.radius - 1e-6) return false;
      }
    }
    return true;
  });
  fc.assert(property, { seed: 6, numRuns: 40 });
}, 60_000);

test('the chart grows with the flight, and no charted sector holds an unfound egg', () => {
  const { state, dragon, hold, view, played } = quietCavern();
  const { sector } = dragonRules.stage.build(state);
  const isCharted = ({ x, y }: Point) =>
    (view().explored[Math.floor(y / sector)].sectors >> Math.floor(x / sector)) & 1;
  const [home, navigator] = [{ ...dragon }, new Navigator(state.map)];
  const [far] = state.eggs.toSorted((a, b) => distance(b, dragon) - distance(a, dragon));
  expect([home, far].map(isCharted)).toEqual([1, 0]);
  while (distance(dragon, far) > 200 && played.running) {
    hold(navigator.keysToEat(dragon, far, false), 6);
    expect(state.eggs.filter((egg) => egg.id === null && isCharted(egg))).toEqual([]);
  }
  expect([home, far].map(isCharted)).toEqual([1, 1]);
});

describe('a match', () => {
  test('ends when life runs out', () => {
    const { state, played, put, view } = start();
    for (const egg of state.eggs.slice(-4)) {
      expect(played.running).toBe(true);
      put(egg);
      played.step(1);
    }
    expect(view()).toMatchObject({ life: [0], eggsLeft: 8 });
    expect(played.finish().result).toEqual({ reason: 'finished', scores: [0], winner: null });
  });

  test('ends when no egg is left', () => {
    const { state, played, dragon } = start();
    dragon.safeUntil = NEVER;
    played.step(NEVER);
    expect([state.tick, played.finish().result.reason]).toEqual([state.eggs[11].hatchAt, 'finished']);
  });

  test('in co-op shares one score, and goes on while any dragon flies', () => {
    const { state, played, egg, put, stepTo, view } = quietCavern(3);
    played.apply({ type: 'leave', seat: 2 });
    state.dragons[0].life = 1;
    put(state.eggs[11]);
    stepTo(egg.ripeAt);
    put(egg, 1);
    played.step(1);
    expect(view()).toMatchObject({ score: 1, life: [0, TUNING.life, 0] });
    expect(kinds(view()).filter((kind) => kind === 'dragon')).toHaveLength(1);
    expect([played.running, played.match.scores()]).toEqual([true, [1, 1, 1]]);
  });

  test('is ranked by eggs and the time of the last, and after a restart only in the daily cavern', () => {
    const { state, played, egg, put, stepTo } = quietCavern();
    const rank = (cavern, restarted) => dragonRules.rank(state, { options: { cavern, seats: 1 }, restarted });
    egg.ripeAt = 1;
    stepTo(119);
    expect(rank('random', false)).toBeUndefined();
    put(egg);
    played.step(100);
    expect(rank('random', false)).toEqual({ mode: 'random', scores: [1], timeMs: 2000 });
    expect([rank('random', true), rank('daily', true)?.mode]).toEqual([undefined, 'daily']);
  });

  test('takes restart as a request for the same cavern, and no other action', () => {
    expect(dragonGame.parseAction({ type: 'restart' })).toMatchObject({ nextMatch: { keepLayout: true } });
    expect(dragonGame.parseAction({ type: 'eat' })).toMatchObject({ error: { code: 'invalid_action' } });
  });
});
