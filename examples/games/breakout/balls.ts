import { atan2, clamp, cos, emitEvent, hypot, randomBetween, sin, TICKS_PER_SECOND } from 'fairground/game';
import { brickAt, hitBrick } from './bricks.ts';
import {
  BALL_RADIUS,
  BRICK_HEIGHT,
  BRICK_POINTS,
  GRID_TOP,
  HEIGHT,
  LEFT,
  PADDLE_RADIUS,
  PADDLE_Y,
  RIGHT,
  ROWS,
  TOP,
  WIDTH,
} from './constants.ts';
import type { Ball, Player, State } from './state.ts';

const START_SPEED = 340;
const SPEED_PER_LEVEL = 24;
const SPEED_PER_RETURN = 6;
// A tick's step stays well under a brick's height, so that a ball cannot skip one.
const TOP_SPEED = 680;
const SLOW_FACTOR = 0.65;

// Angles are in radians from the vertical. A flat ball is slow to come back, and an upright one repeats itself.
const MIN_ANGLE = 0.08;
const MAX_ANGLE = 1.1;
const LAUNCH_ANGLE = 0.35;
const SPLIT_ANGLE = 0.45;
const MAX_NUDGE = 0.2;

const AUTO_LAUNCH_TICKS = 210;
const TICKS_BEFORE_NUDGES = 300;
const TICKS_BEFORE_RECALL = 900;
const MAX_BALLS = 5;
const MAX_CHAIN = 5;

const RESTING_Y = PADDLE_Y - PADDLE_RADIUS - BALL_RADIUS;
const BELOW_BRICKS = GRID_TOP + ROWS * BRICK_HEIGHT + BALL_RADIUS;
const UP = -1;
const DOWN = 1;

export function serve(state: State, player: Player): void {
  const { seat, x } = player.paddle;
  player.returns = 0;
  player.balls = [
    {
      kind: 'ball',
      id: state.nextId++,
      seat,
      x,
      y: RESTING_Y,
      vx: 0,
      vy: 0,
      radius: BALL_RADIUS,
      held: true,
      chain: 0,
      touchTick: state.tick,
    },
  ];
}

function speedOf(state: State, player: Player): number {
  const speed = START_SPEED + (state.level - 1) * SPEED_PER_LEVEL + player.returns * SPEED_PER_RETURN;
  return Math.min(speed, TOP_SPEED) * (state.tick < player.powers.slow ? SLOW_FACTOR : 1);
}

function aim(ball: Ball, angle: number, way: number, speed: number): void {
  const size = clamp(Math.abs(angle), MIN_ANGLE, MAX_ANGLE);
  ball.vx = (angle < 0 ? -speed : speed) * sin(size);
  ball.vy = way * speed * cos(size);
}

function turn(ball: Ball, by: number, speed: number): void {
  aim(ball, atan2(ball.vx, Math.abs(ball.vy)) + by, ball.vy < 0 ? UP : DOWN, speed);
}

export function updateSpeeds(state: State, player: Player): void {
  for (const ball of player.balls) if (!ball.held) turn(ball, 0, speedOf(state, player));
}

function launch(state: State, player: Player, ball: Ball): void {
  const side = Math.sign(player.paddle.vx) || (ball.x > WIDTH / 2 ? -1 : 1);
  aim(ball, side * LAUNCH_ANGLE, UP, speedOf(state, player));
  ball.held = false;
  ball.touchTick = state.tick;
  emitEvent(state.events, state.tick, 'launch', ball, { seat: ball.seat });
}

export function splitBall(state: State, player: Player): void {
  const highest = player.balls.reduce((best, ball) => (ball.y < best.y ? ball : best));
  if (highest.held) launch(state, player, highest);
  for (const side of [-1, 1]) {
    if (player.balls.length === MAX_BALLS) return;
    const copy = { ...highest, id: state.nextId++ };
    aim(copy, side * SPLIT_ANGLE + atan2(highest.vx, Math.abs(highest.vy)) / 2, UP, speedOf(state, player));
    player.balls.push(copy);
  }
}

/** Off a wall or steel. When no brick has been hit for a while, a random turn breaks any loop. */
function bounce(state: State, ball: Ball): void {
  emitEvent(state.events, state.tick, 'bounce', ball);
  if (state.tick - Math.min(state.damageTick, ball.touchTick) < TICKS_BEFORE_NUDGES) return;
  turn(ball, randomBetween(state.nudges, -MAX_NUDGE, MAX_NUDGE), hypot(ball.vx, ball.vy));
}

function strike(state: State, ball: Ball, cell: number): void {
  const result = hitBrick(state, cell, ball.seat, BRICK_POINTS * Math.min(ball.chain + 1, MAX_CHAIN));
  if (result === 'steel') return bounce(state, ball);
  if (result === 'broken') ball.chain++;
  ball.touchTick = state.tick;
}

// A ball moves across and then down, so it is always plain which side of a brick it met.
// It feels for a brick with the middle of its leading edge first, and then with that edge's ends.

function moveAcross(state: State, ball: Ball): void {
  const { y, radius } = ball;
  const x = ball.x + ball.vx / TICKS_PER_SECOND;
  const edge = x + Math.sign(ball.vx) * radius;
  const cell =
    y > BELOW_BRICKS
      ? undefined
      : (brickAt(state, edge, y) ?? brickAt(state, edge, y - radius) ?? brickAt(state, edge, y + radius));
  if (cell === undefined && edge > LEFT && edge < RIGHT) {
    ball.x = x;
    return;
  }
  ball.vx = -ball.vx;
  if (cell === undefined) bounce(state, ball);
  else strike(state, ball, cell);
}

function moveDown(state: State, ball: Ball): void {
  const { x, radius } = ball;
  const y = ball.y + ball.vy / TICKS_PER_SECOND;
  const edge = y + Math.sign(ball.vy) * radius;
  const cell =
    y > BELOW_BRICKS
      ? undefined
      : (brickAt(state, x, edge) ?? brickAt(state, x - radius, edge) ?? brickAt(state, x + radius, edge));
  if (cell === undefined && edge > TOP) {
    ball.y = y;
    return;
  }
  ball.vy = -ball.vy;
  if (cell === undefined) bounce(state, ball);
  else strike(state, ball, cell);
}

/** The nearer to the paddle's end a ball lands, the flatter it leaves. */
function returnIfReached(state: State, player: Player, ball: Ball): void {
  if (ball.vy < 0 || ball.y < RESTING_Y || ball.y > PADDLE_Y + PADDLE_RADIUS) return;
  const offset = (ball.x - player.paddle.x) / (player.paddle.halfWidth + ball.radius);
  if (Math.abs(offset) > 1) return;
  player.returns++;
  aim(ball, offset * MAX_ANGLE, UP, speedOf(state, player));
  ball.chain = 0;
  ball.touchTick = state.tick;
  emitEvent(state.events, state.tick, 'return', ball, { seat: ball.seat });
}

/** Puts the ball on its paddle, where it costs no life. */
function hold(ball: Ball, { paddle }: Player): void {
  ball.held = true;
  ball.x = paddle.x;
  ball.y = RESTING_Y;
  ball.vx = paddle.vx;
  ball.vy = 0;
}

export function moveBalls(state: State, player: Player, isFiring: boolean): void {
  for (const ball of player.balls) {
    const waited = state.tick - ball.touchTick;
    if (ball.held) {
      hold(ball, player);
      if (state.status === 'playing' && (isFiring || waited >= AUTO_LAUNCH_TICKS))
        launch(state, player, ball);
    } else if (waited >= TICKS_BEFORE_RECALL) {
      // Nudges only make a long loop unlikely. This makes it impossible.
      hold(ball, player);
      ball.touchTick = state.tick;
    } else {
      moveAcross(state, ball);
      moveDown(state, ball);
      returnIfReached(state, player, ball);
    }
  }
  player.balls = player.balls.filter((ball) => ball.y < HEIGHT + ball.radius);
}
