import { expect, test } from 'vitest';
import { BALL_RADIUS, COLUMNS, HEIGHT, LEFT, RIGHT, ROWS, STEEL, TOP } from './constants.ts';
import rules from './game.ts';
import { cellAt, centreOf } from './grid.ts';
import { LEVELS } from './levels.ts';
import { startLevel } from './match.ts';

const MINUTE = 3600;

const start = (players = 1, seed = 'seed', layoutSeed = 'layout') =>
  rules.setup({ options: { seats: players }, tuning: {}, players, seed, layoutSeed });

// It follows its lowest falling ball, and varies where on the paddle that lands.
function autopilot(state, seat) {
  const { paddle, balls } = state.players[seat];
  const [ball] = balls.toSorted((a, b) => Number(b.vy > 0) - Number(a.vy > 0) || b.y - a.y);
  const gap = ball ? ball.x + 30 * Math.sin(state.tick / 97) - paddle.x : 0;
  return Math.abs(gap) < 8 ? ['fire'] : ['fire', gap < 0 ? 'left' : 'right'];
}

function play(state, ticks, steer, until = () => false) {
  for (let tick = 0; tick < ticks && !rules.isFinished(state) && !until(); tick++) {
    rules.tick(
      state,
      state.players.map((_, seat) => steer(state, seat)),
    );
  }
}

test('an autopilot clears level 1', () => {
  const state = start();
  play(state, 3 * MINUTE, autopilot, () => state.level === 2);
  expect(state.level).toBe(2);
});

test('every level can be cleared, and no ball leaves the field or enters a brick', () => {
  const state = start();
  const isAstray = ({ x, y }) =>
    x < LEFT + BALL_RADIUS ||
    x > RIGHT - BALL_RADIUS ||
    y < TOP + BALL_RADIUS ||
    y > HEIGHT + BALL_RADIUS ||
    (state.bricks[cellAt(x, y)] ?? '.') !== '.';
  play(state, 30 * MINUTE, autopilot, () => {
    state.players[0].lives = 3;
    return state.players[0].balls.some(isAstray);
  });
  expect(state).toMatchObject({ level: LEVELS.length, status: 'cleared' });
  expect(rules.isFinished(state)).toBe(true);
});

test('a match ends when nobody touches a key', () => {
  const state = start();
  play(state, 3 * MINUTE, () => []);
  expect(rules.view(state, true).lives).toEqual([0]);
});

test('a ball that is shut in by steel comes back, and costs no life', () => {
  const state = start();
  const middle = 3 * COLUMNS + 6;
  state.status = 'playing';
  state.bricks = `1${STEEL.repeat(middle - 1)}.`.padEnd(COLUMNS * ROWS, STEEL);
  const [ball] = state.players[0].balls;
  Object.assign(ball, centreOf(middle), { held: false, vx: 100, vy: -300 });
  play(
    state,
    MINUTE,
    () => [],
    () => ball.held,
  );
  expect(ball.held).toBe(true);
  expect(state.players[0].lives).toBe(3);
});

test('the layout seed alone decides where capsules are, whatever was played before', () => {
  const [played, fresh, other] = [start(1, 'a'), start(1, 'b'), start(1, 'a', 'other')];
  play(played, MINUTE / 2, autopilot);
  for (const state of [played, fresh, other]) startLevel(state, 3);
  expect(played.powerCells).toEqual(fresh.powerCells);
  expect(other.powerCells).not.toEqual(fresh.powerCells);
});

test('a duel ends once the last player with lives is ahead', () => {
  const state = start(2);
  play(state, 5 * MINUTE, (_, seat) => (seat === 0 ? ['left'] : autopilot(state, seat)));
  expect(rules.isFinished(state)).toBe(true);
  expect(state.players[1].lives).toBeGreaterThan(0);
  expect(rules.scoreboard(state).winner).toBe(1);
});

test('a player who walks out loses, and the other plays on', () => {
  const state = start(2);
  state.players[0].score = 9000;
  rules.leave(state, 0);
  play(state, MINUTE / 6, autopilot);
  expect(rules.isFinished(state)).toBe(false);
  expect(rules.scoreboard(state).winner).toBe(1);
});
