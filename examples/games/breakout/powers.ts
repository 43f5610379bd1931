// Catching power-ups, and what they do.
import { emitEvent, TICKS_PER_SECOND, type Body } from 'fairground/game';
import { splitBall, updateSpeeds } from './balls.ts';
import { brickAt, hitBrick } from './bricks.ts';
import {
  BRICK_POINTS,
  HEIGHT,
  PADDLE_RADIUS,
  PADDLE_Y,
  POWER_TICKS,
  POWERS,
  TOP,
  type Power,
} from './constants.ts';
import type { Player, State } from './state.ts';

const MAX_LIVES = 5;
const SHOT_SPEED = 780;
const SHOT_RADIUS = 3;
const TICKS_BETWEEN_SHOTS = 32;

function givePower(state: State, player: Player, power: Power): void {
  if (power === 'life') player.lives = Math.min(player.lives + 1, MAX_LIVES);
  else if (power === 'multiball') splitBall(state, player);
  else player.powers[power] = state.tick + POWER_TICKS[power];
  if (power === 'slow') updateSpeeds(state, player);
  const { paddle } = player;
  emitEvent(state.events, state.tick, 'power', paddle, { seat: paddle.seat, value: POWERS.indexOf(power) });
}

/** If both paddles touch a capsule, both get it: neither seat has the advantage. */
function catchersOf(state: State, capsule: Body): Player[] {
  if (Math.abs(capsule.y - PADDLE_Y) > capsule.radius + PADDLE_RADIUS) return [];
  return state.players.filter(
    ({ lives, paddle }) => lives > 0 && Math.abs(capsule.x - paddle.x) < paddle.halfWidth + capsule.radius,
  );
}

export function moveCapsules(state: State): void {
  state.capsules = state.capsules.filter((capsule) => {
    capsule.y += capsule.vy / TICKS_PER_SECOND;
    const catchers = catchersOf(state, capsule);
    for (const player of catchers) givePower(state, player, capsule.power);
    return catchers.length === 0 && capsule.y < HEIGHT + capsule.radius;
  });
}

export function shootIfArmed(state: State, player: Player): void {
  if (state.tick >= player.powers.laser || state.tick < player.nextShotTick) return;
  player.nextShotTick = state.tick + TICKS_BETWEEN_SHOTS;
  const { paddle } = player;
  const { seat, y } = paddle;
  for (const side of [-1, 1]) {
    const x = paddle.x + side * (paddle.halfWidth - PADDLE_RADIUS);
    state.shots.push({
      kind: 'shot',
      id: state.nextId++,
      seat,
      x,
      y,
      vx: 0,
      vy: -SHOT_SPEED,
      radius: SHOT_RADIUS,
    });
  }
  emitEvent(state.events, state.tick, 'shoot', paddle, { seat });
}

export function moveShots(state: State): void {
  state.shots = state.shots.filter((shot) => {
    shot.y += shot.vy / TICKS_PER_SECOND;
    const cell = brickAt(state, shot.x, shot.y);
    if (cell !== undefined) hitBrick(state, cell, shot.seat, BRICK_POINTS);
    return cell === undefined && shot.y > TOP;
  });
}
