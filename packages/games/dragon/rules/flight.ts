import { emitEvent, glide, hypot, noNegativeZero, type Disk, type Key, type Point } from 'fairground/game';
import { facesNear, gridOf, TICK_SECONDS } from './rock.ts';
import type { Dragon, DragonState } from './state.ts';

export const DRAGON_RADIUS = 28;
/** This close to the speed that it wants (px/s), a body has it. A steady speed costs nothing in frames. */
const SETTLED_SPEED = 2;

/** Of length 1, or 0 if the step is. */
export function directionOf(x: number, y: number): Point {
  const length = hypot(x, y) || 1;
  return { x: noNegativeZero(x / length), y: noNegativeZero(y / length) };
}

export function headingOf(keys: readonly Key[]): Point {
  const axis = (less: Key, more: Key): number => Number(keys.includes(more)) - Number(keys.includes(less));
  return directionOf(axis('left', 'right'), axis('up', 'down'));
}

/** Moves the velocity this fraction of the way towards a direction and a speed. */
export function veer(body: Disk, direction: Point, speed: number, share: number): void {
  const ease = (now: number, wanted: number): number =>
    noNegativeZero(Math.abs(wanted - now) < SETTLED_SPEED ? wanted : now + (wanted - now) * share);
  body.vx = ease(body.vx, direction.x * speed);
  body.vy = ease(body.vy, direction.y * speed);
}

/** A tick's flight. Rock does no harm: a body slides along it. */
export function slide(state: DragonState, body: Disk): void {
  if (body.vx !== 0 || body.vy !== 0) glide(body, facesNear(gridOf(state.map), body), TICK_SECONDS, 0);
}

export function fly(state: DragonState, dragon: Dragon, heading: Point): void {
  if (heading.x !== 0) dragon.facing = heading.x < 0 ? 'left' : 'right';
  veer(dragon, heading, state.tuning.flightSpeed, state.tuning.agility);
  slide(state, dragon);
}

export function hurt(state: DragonState, dragon: Dragon, cause: 'poison' | 'bite', damage: number): void {
  dragon.life = Math.max(0, dragon.life - damage);
  emitEvent(state.events, state.tick, cause, dragon, { seat: dragon.id, value: damage });
  if (dragon.life === 0) emitEvent(state.events, state.tick, 'fall', dragon, { seat: dragon.id });
}
