import { describe, expect, test } from 'vitest';
import { emptyField, start } from '../testing/field.ts';
import { entitiesOf, shipOf } from '../testing/pilot.ts';

const speedOf = ({ vx, vy }: { vx: number; vy: number }) => Math.hypot(vx, vy);

describe('a ship', () => {
  test('turns 264° a second, and opposite keys cancel', () => {
    const { hold, ship } = emptyField();
    hold(['left'], 60);
    expect(ship.angle).toBeCloseTo(270 - 264);
    hold(['left', 'right'], 30);
    hold(['right'], 30);
    expect(ship.angle).toBeCloseTo(6 + 132);
  });

  test('thrusts at 240 px/s² the way it points, up to 500 px/s', () => {
    const { hold, ship } = emptyField();
    hold(['up'], 60);
    expect([ship.vx, ship.vy]).toEqual([expect.closeTo(0), expect.closeTo(-240)]);
    hold(['up'], 600);
    expect(speedOf(ship)).toBeCloseTo(500);
  });

  test('coasts with a half-life of 2.8 s', () => {
    const { hold, ship } = emptyField();
    hold(['up'], 60);
    hold([], 168);
    expect(speedOf(ship)).toBeCloseTo(120, 1);
  });

  test('leaves by one edge and comes in by the other', () => {
    const { hold, ship } = emptyField();
    Object.assign(ship, { x: 1023, y: 1, vx: 120, vy: -120 });
    hold([], 1);
    expect([ship.x, ship.y]).toEqual([expect.closeTo(1, 1), expect.closeTo(767, 1)]);
  });

  test('has three lives, scores for what it rams, and ends the game with its last', () => {
    const { played, state, ship, rock, until } = emptyField();
    for (const lives of [2, 1, 0]) {
      until(() => ship.status === 'flying' && state.tick >= ship.safeUntil);
      rock(ship.x, ship.y, 10);
      played.step(1);
      expect(ship.lives).toBe(lives);
    }
    expect(played.finish().result).toEqual({ scores: [300], winner: null, reason: 'finished' });
  });

  test('gains a life at each 10,000 points', () => {
    const { ship, rock, tap, until, state } = emptyField();
    const livesAfterKill = [9800, 9900, 10_000, 19_950].map((score) => {
      ship.score = score;
      rock(ship.x, ship.y - 100, 10);
      tap('fire');
      until(() => state.rocks.length === 0);
      return ship.lives;
    });
    expect(livesAfterKill).toEqual([3, 4, 4, 5]);
  });

  test('respawns only once its spot is clear, and is then safe for a moment', () => {
    const { played, state, ship, rock, view } = emptyField();
    rock(512, 384, 10);
    const blocker = rock(512, 300, 33);
    played.step(200);
    expect(shipOf(view())).toBeUndefined();
    blocker.y = 100;
    played.step(1);
    expect(shipOf(view())).toMatchObject({ x: 512, y: 384, vx: 0, vy: 0 });
    blocker.y = 384;
    played.step(ship.safeUntil - state.tick - 1);
    expect(ship.lives).toBe(2);
    played.step(1);
    expect(ship.lives).toBe(1);
  });

  test('takes another clear spot if its own stays blocked', () => {
    const { played, ship, rock, until } = emptyField();
    rock(512, 384, 10);
    played.step(1);
    rock(512, 384, 100);
    until(() => ship.status === 'flying', 300);
    expect(Math.hypot(ship.x - 512, ship.y - 384)).toBeGreaterThan(170);
  });
});

describe('shots', () => {
  test('come one a press, and four at most', () => {
    const { hold, tap, state } = emptyField();
    hold(['fire'], 30);
    expect(state.shots).toHaveLength(1);
    hold([], 1);
    for (let press = 0; press < 8; press++) tap('fire');
    expect(state.shots).toHaveLength(4);
  });

  test("fly at 490 px/s plus the ship's velocity, for 1.15 s", () => {
    const { hold, ship, state, until } = emptyField();
    ship.vx = 100;
    hold(['fire'], 1);
    expect(state.shots).toMatchObject([{ vx: 100, vy: -490 }]);
    expect(until(() => state.shots.length === 0) / 60).toBe(1.15);
  });
});

describe('hyperspace', () => {
  test('takes a ship away for 0.8 s, and brings it back at rest somewhere else', () => {
    const { hold, ship, view, until } = emptyField();
    hold(['up'], 30);
    const { x, y } = ship;
    hold(['special'], 1);
    expect(until(() => shipOf(view())) / 60).toBe(0.8);
    expect(ship).toMatchObject({ vx: 0, vy: 0, lives: 3 });
    expect(Math.hypot(ship.x - x, ship.y - y)).toBeGreaterThan(20);
    hold(['special'], 5);
    expect(ship.status).toBe('flying');
  });

  test.each([
    [0, 0.05],
    [4, 0.25],
    [50, 0.25],
  ])('after %i jumps blows up a share of %f', (jumps, risk) => {
    const { hold, ship } = emptyField();
    const tries = 600;
    ship.lives = tries + 1;
    for (let tried = 0; tried < tries; tried++) {
      Object.assign(ship, { status: 'flying', jumps });
      hold(['special'], 1);
      hold([], 48);
    }
    expect(1 - (ship.lives - 1) / tries).toBeCloseTo(risk, 1);
  });
});

describe('in co-op', () => {
  test('each ship has its own score, lives and four shots, and shots spare friends', () => {
    const { state, rock, tap, played, view } = emptyField({ seats: 4 });
    const [first, second] = state.ships;
    Object.assign(second, { x: first.x, y: first.y - 60 });
    rock(first.x, first.y - 200, 10);
    tap('fire', 0);
    played.step(30);
    expect(view()).toMatchObject({ scores: [100, 0, 0, 0], lives: [3, 3, 3, 3] });
    for (let press = 0; press < 5; press++) for (const seat of [2, 3]) tap('fire', seat);
    expect(entitiesOf(view(), 'shot')).toHaveLength(8);
  });

  test('the others play on when one leaves, and a late hit does not bring that ship back', () => {
    const { state, rock, tap, played, view } = emptyField({ seats: 2 });
    const [first] = state.ships;
    first.score = 9990;
    rock(first.x, first.y - 200, 10);
    tap('fire');
    played.apply({ type: 'leave', seat: 0 });
    played.step(400);
    expect(view()).toMatchObject({ scores: [10_090, 0], lives: [0, 3], entities: [{ seat: 1 }] });
    expect(played.running).toBe(true);
  });

  test('ships start side by side', () => {
    expect(entitiesOf(start({ seats: 3 }).view(), 'ship').map(({ x }) => x)).toEqual([422, 512, 602]);
  });
});
