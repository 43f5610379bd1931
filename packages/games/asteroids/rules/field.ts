import {
  cos,
  hypot,
  noNegativeZero,
  shortWay,
  sin,
  TAU,
  TICKS_PER_SECOND,
  timeToTouch,
  wrap,
  type Disk,
  type Point,
} from 'fairground/game';
import { SCREEN } from '../scene/index.ts';

export const { width: WIDTH, height: HEIGHT } = SCREEN;
export const CENTRE: Point = { x: WIDTH / 2, y: HEIGHT / 2 };
export const TICK_SECONDS = 1 / TICKS_PER_SECOND;
/** The rules and their tuning count angles in degrees. */
export const FULL_TURN = 360;
export const DEGREE = TAU / FULL_TURN;

const PLACING_TRIES = 12;

/** The step from one point to another, across an edge if that is shorter. */
export function offset(from: Point, to: Point): Point {
  return { x: shortWay(from.x, to.x, WIDTH), y: shortWay(from.y, to.y, HEIGHT) };
}

/** Whether a point is at least this far from the surface of each body. */
export function isClear(point: Point, bodies: readonly Disk[], clearance: number): boolean {
  return bodies.every((body) => {
    const { x, y } = offset(point, body);
    return hypot(x, y) >= body.radius + clearance;
  });
}

/** The first point that `pick` gives which is clear, or the last one tried. */
export function pickClear(pick: () => Point, bodies: readonly Disk[], clearance: number): Point {
  let point = pick();
  for (let tries = 1; tries < PLACING_TRIES && !isClear(point, bodies, clearance); tries++) point = pick();
  return point;
}

/** Whether a gap along one axis is too wide to close in a tick, either way round. When in doubt it says no. */
function staysOpen(gap: number, speed: number, reach: number, size: number): boolean {
  const range = reach + Math.abs(speed) * TICK_SECONDS + 1;
  return Math.abs(gap) > range && Math.abs(gap) < size - range;
}

/** The body that this one touches first during the coming tick, at any speed and across any edge. */
export function firstTouched<Body extends Disk>(
  mover: Disk,
  ...groups: (readonly Body[])[]
): Body | undefined {
  let first: Body | undefined;
  let soonest = TICK_SECONDS;
  const { vx, vy, radius } = mover;
  for (const bodies of groups) {
    for (const body of bodies) {
      if (staysOpen(mover.x - body.x, vx - body.vx, radius + body.radius, WIDTH)) continue;
      if (staysOpen(mover.y - body.y, vy - body.vy, radius + body.radius, HEIGHT)) continue;
      const { x, y } = offset(body, mover);
      const seconds = timeToTouch({ x: body.x + x, y: body.y + y, vx, vy, radius }, body);
      if (seconds < soonest) [first, soonest] = [body, seconds];
    }
  }
  return first;
}

/** Drops items in place, asking about each in turn. Most ticks drop none, and then nothing is allocated. */
export function dropWhere<Item>(items: Item[], isGone: (item: Item) => boolean): void {
  let kept = 0;
  for (const item of items) if (!isGone(item)) items[kept++] = item;
  if (kept < items.length) items.length = kept;
}

export function advance(body: Disk): void {
  body.x = wrap(body.x + body.vx * TICK_SECONDS, WIDTH);
  body.y = wrap(body.y + body.vy * TICK_SECONDS, HEIGHT);
}

export function along(degrees: number, length: number): Point {
  const radians = degrees * DEGREE;
  return { x: cos(radians) * length, y: sin(radians) * length };
}

/** Compact frames predict a whole speed exactly, so a body that has one is not sent again. */
export function wholeVelocity(x: number, y: number): { vx: number; vy: number } {
  return { vx: noNegativeZero(Math.round(x)), vy: noNegativeZero(Math.round(y)) };
}
