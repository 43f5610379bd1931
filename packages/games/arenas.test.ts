import { createStream, verifyRecord } from '@fairground/engine';
import { KEYS, STRENGTHS } from '@fairground/protocol';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RIVAL_REACTION_TICKS } from '../engine/src/rivals.ts';
import { GAMES } from './index.ts';
import { PlayedMatch } from './testing/play.ts';
import { rulesFor } from './testing/rules-for.ts';

function arena(id: string, options = {}, seed?: string) {
  const all = { mode: 'arena', seats: 2, ...options };
  return new PlayedMatch(rulesFor(id, all), { options: all, seed });
}

const shipsOf = (played) => played.match.view().entities.filter(({ kind }) => kind === 'ship');
const hold = (played, seat, ...keys) => played.apply({ type: 'keys', seat, keys });
const sum = (values) => values.reduce((total, value) => total + value, 0);

describe.each([
  ['disks', 90],
  ['asteroids', 120],
])('the %s arena', (id, seconds) => {
  test('keeps every ship on a 16:9 field, whatever 1 to 32 players press', () => {
    const presses = fc.array(fc.tuple(fc.nat(31), fc.subarray([...KEYS])), { minLength: 60, maxLength: 120 });
    const property = fc.property(fc.integer({ min: 1, max: 32 }), presses, (seats, changes) => {
      const played = arena(id, { seats });
      for (const [seat, keys] of changes) {
        hold(played, seat % seats, ...keys);
        played.step(5);
      }
      const { width, height } = played.match.view();
      expect(width * 9).toBe(height * 16);
      expect(shipsOf(played).map(({ seat }) => seat)).toEqual([...Array(seats).keys()]);
      for (const { x, y, radius } of shipsOf(played))
        expect(x >= radius && x <= width - radius && y >= 0.08 * height && y <= height - radius).toBe(true);
      expect(Math.min(...played.match.scores())).toBeGreaterThanOrEqual(0);
    });
    fc.assert(property, { seed: 17, numRuns: 12 });
  });

  test('sends a ship where its keys point', () => {
    const played = arena(id, { seats: 1 });
    const [before] = shipsOf(played);
    hold(played, 0, 'up', 'right');
    played.step(20);
    const [after] = shipsOf(played);
    expect(after.x - before.x).toBeGreaterThan(25);
    expect(after.y - before.y).toBeCloseTo(before.x - after.x);
  });

  test(`ends after ${seconds} seconds, or as many as were asked for`, () => {
    for (const [options, length] of [
      [{}, seconds],
      [{ seconds: 3 }, 3],
    ]) {
      const played = arena(id, options);
      played.step(200 * 60);
      expect([played.match.tick, played.match.dueEnd()]).toEqual([length * 60, 'finished']);
    }
  });

  test('leaves out the rivals that do not fit, logs the keys of the rest, and ranks nobody', () => {
    const played = arena(id, { seats: 30, rivals: 5, seconds: 2 });
    played.step(120);
    const record = played.finish();
    expect(record.seats.slice(30)).toEqual(
      ['Rival Bolt', 'Rival Comet'].map((name) => ({ name, kind: 'house' })),
    );
    expect(record.log.some(({ type, seat }) => type === 'keys' && seat === 31)).toBe(true);
    expect([verifyRecord(record, GAMES).holds, played.match.rank(false)]).toEqual([true, undefined]);
  });

  test('is not what a record of the other rules can claim to be', () => {
    const record = arena(id).finish();
    expect(verifyRecord({ ...record, rulesVersion: 2 }, GAMES).holds).toBe(false);
  });
});

test.each([
  ['disks', { mode: 'arena', seconds: 45 }],
  ['asteroids', { mode: 'arena', seconds: 45 }],
  ['disks', { mode: 'arcade' }],
])('in %s with %j, a stronger rival scores more', (id, mode) => {
  const options = { ...mode, seats: 3 };
  const game = rulesFor(id, options);
  const totals = [0, 0, 0];
  for (const seed of ['a', 'b', 'c']) {
    const played = new PlayedMatch(game, { options, seed });
    const stream = createStream(seed, 'rivals');
    while (played.running && played.match.tick < 45 * 60) {
      STRENGTHS.forEach((strength, seat) => {
        if (played.match.tick % RIVAL_REACTION_TICKS[strength] === 0)
          hold(played, seat, ...game.rules.rivals.steer(played.state, seat, strength, stream));
      });
      played.step(1);
    }
    played.match.scores().forEach((score, seat) => (totals[seat] += score));
  }
  expect(totals).toEqual(totals.toSorted((a, b) => a - b));
  expect(totals[2]).toBeGreaterThan(1.5 * totals[0]);
});

test('a race against rivals is unranked, and ends when its player is out', () => {
  const played = new PlayedMatch(rulesFor('disks'), { options: { rivals: 3 } });
  Object.assign(played.state.ships[0], { score: 5, lives: 0 });
  expect([played.match.dueEnd(), played.match.rank(false)]).toEqual(['finished', undefined]);
});

describe('in the Disk arena', () => {
  /** With nothing on the field but what the test puts on seat 0. */
  function cleared(options?) {
    const played = arena('disks', options);
    const { state } = played;
    const [goal, hazard] = [state.goals[0], state.hazards[0]];
    Object.assign(state, { goals: [], hazards: [] });
    Object.assign(state.ships[0], { x: 500, y: 350, safeUntil: 0 });
    const onShip = { x: 510, y: 350, vx: 0, vy: 0 };
    return { played, state, goal: { ...goal, ...onShip }, hazard: { ...hazard, ...onShip } };
  }

  test('a hazard stuns a ship, and spills a quarter of its points for others', () => {
    const { played, state, hazard } = cleared();
    state.ships[0].score = 41;
    state.hazards = [hazard];
    hold(played, 0, 'right');
    played.step(30);
    expect([played.match.scores(), sum(state.goals.map(({ spilled }) => spilled))]).toEqual([[30, 0], 11]);
    expect(shipsOf(played)[0]).toMatchObject({ pushX: 0, stunnedUntil: 76 });
    const [{ x, y, spilled }] = state.goals;
    Object.assign(state.ships[1], { x, y });
    played.step(1);
    expect(played.match.scores()[1]).toBe(spilled);
  });

  test.each([
    [16, 1],
    [15, 2],
  ])('with %i seconds left a goal is worth %i, and another appears', (seconds, worth) => {
    const { played, state, goal } = cleared({ seconds });
    state.goals = [goal];
    played.step(1);
    expect([played.match.scores(), state.goals.length]).toEqual([[worth, 0], 1]);
  });

  test('a dash shoves the ship in its way', () => {
    const { played, state } = cleared();
    Object.assign(state.ships[1], { x: 560, y: 350 });
    hold(played, 0, 'right', 'fire');
    played.step(30);
    expect(state.ships[1].x).toBeGreaterThan(760);
  });
});

describe('in the Asteroids arena', () => {
  function shoot(scores: number[], shooterSafeUntil = 0) {
    const played = arena('asteroids', { seats: 3 });
    const { state } = played;
    state.rocks = [];
    state.tuning = { ...state.tuning, rocks: { ...state.tuning.rocks, everyTicks: 600 } };
    state.ships.forEach((ship, seat) =>
      Object.assign(ship, { x: 200, y: 550 - 150 * seat, safeUntil: 0, score: scores[seat] }),
    );
    state.ships[0].safeUntil = shooterSafeUntil;
    hold(played, 0, 'fire');
    played.step(20);
    return played;
  }

  test('the leader is worth three times another ship', () => {
    expect(shoot([0, 10, 20]).match.scores()).toEqual([50, 10, 20]);
    expect(shoot([0, 20, 10]).match.scores()).toEqual([150, 20, 10]);
  });

  test('a hit ship is back within two seconds, where it was, and safe for a moment', () => {
    const [, hit] = shipsOf(shoot([0, 0, 0]));
    expect(hit).toMatchObject({ x: 200, y: 400 });
    expect(hit.stunnedUntil > 20 && hit.stunnedUntil <= 120 && hit.safeUntil > hit.stunnedUntil).toBe(true);
  });

  test('a ship that is safe hits no other', () => {
    expect(shoot([0, 0, 0], 100).match.scores()).toEqual([0, 0, 0]);
  });
});

test.each([
  ['disks', { seats: 5 }, 'seats'],
  ['disks', { mode: 'arena', seats: 33 }, 'seats'],
  ['disks', { seconds: 30 }, 'seconds'],
  ['asteroids', { rivals: 1 }, 'rivals'],
  ['asteroids', { mode: 'arena', sceneId: 'abc' }, 'sceneId'],
  ['rps', { opponent: 'player', seats: 3 }, 'seats'],
  ['rps', { opponent: 'crowd', seats: 65 }, 'seats'],
])('%s refuses %j, and names the option', (id, options, name) => {
  expect(() => rulesFor(id, options)).toThrow(name);
});
