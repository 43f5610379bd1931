import { distanceToWall } from '@fairground/engine';
import type { DisksStage, DisksView } from '../spec.ts';
import type { Key } from '@fairground/protocol';
import { describe, expect, test } from 'vitest';
import { startLevel } from './level.ts';
import { BOX } from './state.ts';
import { emptyField, start } from '../testing/field.ts';
import { pilot } from '../testing/pilot.ts';

const CLASSIC = { mode: 'classic' } as const;

describe('classic', () => {
  test('opens with the ship at rest in the centre, among five still goals and five still hazards', () => {
    const { width, height, entities } = start(CLASSIC).view();
    expect([width, height]).toEqual([1024, 768]);
    expect(entities).toMatchObject([
      { kind: 'ship', x: 512, y: 384, vx: 0, vy: 0, radius: 20 },
      ...Array(5).fill({ kind: 'goal', vx: 0, vy: 0, radius: 5 }),
      ...Array(5).fill({ kind: 'hazard', vx: 0, vy: 0, radius: 10 }),
    ]);
  });

  test.each<[Key[], number, number]>([
    [['right'], 50, 0],
    [['left'], -50, 0],
    [['up'], 0, -50],
    [['down', 'right'], 50, 50],
    [['left', 'right', 'fire'], 0, 0],
  ])('holding %j for one second gives (%i, %i) px/s, and the ship then coasts', (keys, vx, vy) => {
    const { ship, hold } = emptyField(CLASSIC);
    hold(keys, 60);
    expect([ship.vx, ship.vy]).toEqual([expect.closeTo(vx, 9), expect.closeTo(vy, 9)]);
    const before = { ...ship };
    hold([], 120);
    expect([ship.vx, ship.vy]).toEqual([before.vx, before.vy]);
    expect([ship.x - before.x, ship.y - before.y]).toEqual([
      expect.closeTo(2 * vx, 6),
      expect.closeTo(2 * vy, 6),
    ]);
  });

  test('a bounce keeps its speed, and loses no distance', () => {
    const { ship, hold, view } = emptyField(CLASSIC);
    Object.assign(ship, { x: 994, vx: 700, vy: 120 });
    hold([], 6);
    expect(ship).toMatchObject({
      x: expect.closeTo(944, 6),
      vx: expect.closeTo(-700, 9),
      vy: expect.closeTo(120, 9),
    });
    expect(view().events).toMatchObject([{ kind: 'bounce', x: 1024, value: 700 }]);
  });

  test.each([
    [24.9, 1],
    [25.1, 0],
  ])('at 5,000 px/s, a goal %d px from the path scores %i', (offset, score) => {
    const { ship, hold, put } = emptyField(CLASSIC);
    put('goal', 512 + 125, 384 + offset);
    ship.vx = 5000;
    hold([], 3);
    expect(ship.score).toBe(score);
  });

  test('within one tick, a goal before a hazard counts and one behind it does not', () => {
    const { ship, hold, put, played } = emptyField(CLASSIC);
    for (const [kind, x] of [
      ['goal', 900],
      ['hazard', 800],
      ['goal', 700],
    ] as const)
      put(kind, x, 384);
    ship.vx = 60_000;
    hold([], 5);
    expect(played.match.tick).toBe(1);
    expect(played.finish().result).toEqual({ scores: [1], winner: null, reason: 'finished' });
  });

  test('the last goal brings five new goals and five new hazards', () => {
    const { state, ship, hold, view } = start(CLASSIC);
    const oldIds = state.pieces.map(({ id }) => id);
    for (const goal of state.pieces.filter(({ kind }) => kind === 'goal')) {
      Object.assign(ship, { x: goal.x, y: goal.y });
      hold([], 1);
    }
    expect(view()).toMatchObject({ scores: [5], level: 2 });
    expect(state.pieces.filter(({ id }) => !oldIds.includes(id))).toHaveLength(10);
  });

  test('quitting keeps the score', () => {
    const { hold, put, played } = emptyField(CLASSIC);
    put('goal', 512, 384);
    hold([], 1);
    expect(played.finish().result).toEqual({ scores: [1], winner: null, reason: 'left' });
  });
});

describe('arcade', () => {
  test('a hit costs one of three lives and gives a moment of safety, and the third ends the game', () => {
    const { ship, hold, put, played, state } = emptyField({});
    put('hazard', 512, 384);
    put('hazard', 512, 384);
    put('hazard', 512, 384);
    hold([], state.tuning.safeTicks);
    expect(ship.lives).toBe(2);
    hold([], 1);
    expect(ship.lives).toBe(1);
    hold([], 1000);
    expect([ship.lives, played.match.dueEnd()]).toEqual([0, 'finished']);
  });

  test('levels bring more and faster hazards, moving goals and walls', () => {
    const { state } = start({});
    const survey = () => {
      const speeds = (kind: string) =>
        state.pieces.filter((piece) => piece.kind === kind).map(({ vx, vy }) => Math.hypot(vx, vy));
      return { hazards: speeds('hazard'), goals: speeds('goal'), walls: state.walls.length };
    };
    const first = survey();
    while (state.level < 6) startLevel(state);
    const sixth = survey();
    expect(first).toMatchObject({ goals: [0, 0, 0, 0, 0], walls: 0 });
    expect(sixth.hazards.length).toBeGreaterThan(first.hazards.length);
    expect(Math.min(...sixth.hazards)).toBeGreaterThan(Math.max(...first.hazards));
    expect(Math.min(...sixth.goals, sixth.walls)).toBeGreaterThan(0);
  });

  test('five quick goals let a ship smash hazards for a while, and slow ones do not', () => {
    for (const [wait, lives] of [
      [30, 3],
      [200, 2],
    ]) {
      const { ship, hold, put } = emptyField({});
      for (let goals = 0; goals < 5; goals++) {
        put('goal', 512, 384);
        hold([], wait);
      }
      put('hazard', 512, 384);
      hold([], 1);
      expect(ship).toMatchObject({ score: 5, lives });
    }
  });

  test('ships that meet head on swap their speeds', () => {
    const { state, hold } = emptyField({ mode: 'classic', seats: 2 });
    state.ships[0].vx = 300;
    state.ships[1].vx = -100;
    hold([], 30);
    expect(state.ships.map(({ vx }) => vx)).toEqual([-100, 300]);
  });

  test('the ship that reaches a goal first takes it, and the others play on when one leaves', () => {
    const { state, hold, put, played, view } = emptyField({ seats: 3 });
    put('goal', state.ships[1].x + 56, 384);
    Object.assign(state.ships[1], { vx: 3000 });
    Object.assign(state.ships[2], { vx: -3100 });
    hold([], 1);
    played.apply({ type: 'leave', seat: 0 });
    expect(view()).toMatchObject({ scores: [0, 0, 1], lives: [0, 3, 3] });
    expect(played.running).toBe(true);
    expect(played.finish().result.winner).toBe(2);
  });

  test('in a long race of four, nothing ever enters a wall or another ship', () => {
    const { played, state } = start({ seats: 4 });
    for (const ship of state.ships) ship.lives = 1000;
    let nearest = Infinity;
    const player = ({ view, stage, seat }: { view: DisksView; stage: DisksStage; seat: number }) => {
      for (const disk of view.entities) {
        const ships = disk.kind === 'ship' ? state.ships.filter(({ id }) => id !== disk.id) : [];
        const gaps = [
          ...[...BOX, ...stage.walls].map((wall) => distanceToWall(disk, wall)),
          ...ships.map(({ x, y, radius }) => Math.hypot(x - disk.x, y - disk.y) - radius),
        ];
        nearest = Math.min(nearest, Math.min(...gaps) - disk.radius);
      }
      return { keys: pilot(view, stage, seat) };
    };
    played.play(player, 1500, 2);
    expect(state.level).toBeGreaterThan(5);
    expect(nearest).toBeGreaterThan(-1e-6);
  });
});
