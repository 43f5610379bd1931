import { clamp, TICKS_PER_SECOND, type Key } from 'fairground/game';
import { LEFT, PADDLE_RADIUS, PADDLE_Y, RIGHT, WIDTH } from './constants.ts';
import type { Paddle, Player } from './state.ts';

const HALF_WIDTH = 56;
const WIDE_HALF_WIDTH = 88;
const GROWTH_PER_TICK = 4;
// A tap moves it a little, for aiming, and a held key soon crosses the field.
const START_SPEED = 300;
const SPEED_GAIN_PER_TICK = 70;
const TOP_SPEED = 720;

export function createPaddle(seat: number, players: number): Paddle {
  const x = (WIDTH * (seat + 1)) / (players + 1);
  return {
    kind: 'paddle',
    id: seat,
    seat,
    x,
    y: PADDLE_Y,
    vx: 0,
    vy: 0,
    radius: PADDLE_RADIUS,
    halfWidth: HALF_WIDTH,
  };
}

export function movePaddle({ paddle, powers }: Player, held: readonly Key[], tick: number): void {
  const halfWidth = tick < powers.wide ? WIDE_HALF_WIDTH : HALF_WIDTH;
  paddle.halfWidth += Math.sign(halfWidth - paddle.halfWidth) * GROWTH_PER_TICK;

  const way = Number(held.includes('right')) - Number(held.includes('left'));
  const speed = clamp(paddle.vx * way + SPEED_GAIN_PER_TICK, START_SPEED, TOP_SPEED);
  const wanted = paddle.x + (way * speed) / TICKS_PER_SECOND;
  paddle.x = clamp(wanted, LEFT + paddle.halfWidth, RIGHT - paddle.halfWidth);
  paddle.vx = paddle.x === wanted ? way * speed : 0;
}
