import type { Wall } from '@fairground/protocol';
import { clamp, distance, hypot, noNegativeZero } from './maths.ts';

export interface Point {
  x: number;
  y: number;
}

/** Pixels, and pixels a second. */
export interface Disk extends Point {
  vx: number;
  vy: number;
  radius: number;
}

/** Closing more slowly than this (px/s) is rounding error left by a bounce, not another hit. */
const RESTING_SPEED = 1e-7;
/** A disk that is wedged loses the rest of its step instead of bouncing for ever. */
const MAX_BOUNCES = 64;

function timeToReach(x: number, y: number, vx: number, vy: number, reach: number): number {
  const gap = x * x + y * y - reach * reach;
  if (gap <= 0) return 0;
  const closing = -(x * vx + y * vy);
  const discriminant = closing * closing - (vx * vx + vy * vy) * gap;
  return closing > 0 && discriminant >= 0 ? gap / (closing + Math.sqrt(discriminant)) : Infinity;
}

function isClosing(x: number, y: number, vx: number, vy: number): boolean {
  return x * vx + y * vy < -RESTING_SPEED * hypot(x, y);
}

/** Seconds until two disks touch, at any speed: 0 if they do already, and Infinity if they never will. */
export function timeToTouch(a: Disk, b: Disk): number {
  return timeToReach(a.x - b.x, a.y - b.y, a.vx - b.vx, a.vy - b.vy, a.radius + b.radius);
}

/** The same for disks that bounce: two that touch but are moving apart do not hit. */
export function timeToHit(a: Disk, b: Disk): number {
  return isClosing(a.x - b.x, a.y - b.y, a.vx - b.vx, a.vy - b.vy) ? timeToTouch(a, b) : Infinity;
}

/** The point of a wall's centre line that is nearest to this one. */
export function nearestOnWall({ x, y }: Point, { x1, y1, x2, y2 }: Wall): Point {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return { x: x1 + along * dx, y: y1 + along * dy };
}

/** To the wall's surface. Negative inside it. */
export function distanceToWall(point: Point, wall: Wall): number {
  return distance(point, nearestOnWall(point, wall)) - wall.radius;
}

/** Seconds until a disk hits a wall, at any speed. Infinity if it never will. */
export function timeToHitWall(disk: Disk, wall: Wall): number {
  const { x, y, vx, vy } = disk;
  const reach = disk.radius + wall.radius;
  const near = nearestOnWall(disk, wall);
  // A wall is convex, so a disk that is not closing on it now never will be.
  if (!isClosing(x - near.x, y - near.y, vx, vy)) return Infinity;
  if (distance(disk, near) <= reach) return 0;

  const length = hypot(wall.x2 - wall.x1, wall.y2 - wall.y1) || 1;
  const [ux, uy] = [(wall.x2 - wall.x1) / length, (wall.y2 - wall.y1) / length];
  const side = (y - wall.y1) * ux - (x - wall.x1) * uy;
  const closing = (vx * uy - vy * ux) * Math.sign(side);
  const toFace = Math.max(0, Math.abs(side) - reach) / closing;
  const along = (x + vx * toFace - wall.x1) * ux + (y + vy * toFace - wall.y1) * uy;
  if (closing > 0 && along >= 0 && along <= length) return toFace;
  return Math.min(
    timeToReach(x - wall.x1, y - wall.y1, vx, vy, reach),
    timeToReach(x - wall.x2, y - wall.y2, vx, vy, reach),
  );
}

export function drift(disk: Disk, seconds: number): void {
  disk.x += disk.vx * seconds;
  disk.y += disk.vy * seconds;
}

function directionFrom(from: Point, to: Point): Point {
  const length = distance(from, to) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

function push(disk: Disk, direction: Point, speed: number): void {
  disk.vx = noNegativeZero(disk.vx + direction.x * speed);
  disk.vy = noNegativeZero(disk.vy + direction.y * speed);
}

/**
 * Turns back a disk that has hit a wall, and gives the speed of the impact. With a `restitution` of 1 it loses
 * nothing, and with 0 it slides along the wall.
 */
export function bounceOffWall(disk: Disk, wall: Wall, restitution: number = 1): number {
  const normal = directionFrom(nearestOnWall(disk, wall), disk);
  const impact = Math.max(0, -(disk.vx * normal.x + disk.vy * normal.y));
  push(disk, normal, (1 + restitution) * impact);
  return impact;
}

/** An elastic collision of equal masses. Gives the speed of the impact. */
export function bounceApart(a: Disk, b: Disk): number {
  const normal = directionFrom(b, a);
  const impact = Math.max(0, (b.vx - a.vx) * normal.x + (b.vy - a.vy) * normal.y);
  push(a, normal, impact);
  push(b, normal, -impact);
  return impact;
}

function isBeyond(value: number, from: number, to: number, reach: number): boolean {
  return value + reach < Math.min(from, to) || value - reach > Math.max(from, to);
}

/** The first wall that a disk hits within this many seconds. */
export function firstWall(
  disk: Disk,
  walls: readonly Wall[],
  seconds: number,
): { wall: Wall; seconds: number } | undefined {
  let first: { wall: Wall; seconds: number } | undefined;
  const range = disk.radius + hypot(disk.vx, disk.vy) * seconds;
  for (const wall of walls) {
    const reach = range + wall.radius;
    if (isBeyond(disk.x, wall.x1, wall.x2, reach) || isBeyond(disk.y, wall.y1, wall.y2, reach)) continue;
    const time = timeToHitWall(disk, wall);
    if (time <= seconds && (!first || time < first.seconds)) first = { wall, seconds: time };
  }
  return first;
}

/** Moves one disk among walls, through as many bounces as it takes. Gives the speed of its hardest impact. */
export function glide(disk: Disk, walls: readonly Wall[], seconds: number, restitution: number = 1): number {
  let [left, hardest] = [seconds, 0];
  for (let bounces = 0; bounces < MAX_BOUNCES; bounces++) {
    const hit = firstWall(disk, walls, left);
    drift(disk, hit?.seconds ?? left);
    if (!hit) break;
    left -= hit.seconds;
    hardest = Math.max(hardest, bounceOffWall(disk, hit.wall, restitution));
  }
  return hardest;
}

/** The four sides of a rectangle, as walls with no thickness. */
export function boxWalls(x: number, y: number, width: number, height: number): Wall[] {
  const [right, bottom] = [x + width, y + height];
  return [
    { x1: x, y1: y, x2: right, y2: y, radius: 0 },
    { x1: right, y1: y, x2: right, y2: bottom, radius: 0 },
    { x1: x, y1: bottom, x2: right, y2: bottom, radius: 0 },
    { x1: x, y1: y, x2: x, y2: bottom, radius: 0 },
  ];
}
