// What the rules of any arena need: a field that grows with its players, and ships that go where a thumb points.
import type { Key } from '@fairground/protocol';
import { bounceApart, type Disk, type Point } from './collision.ts';
import { clamp, cos, distance, hypot, noNegativeZero, sin, TAU } from './maths.ts';

/** A 16:9 picture. The band above `top` is kept clear, for the clock and the ranks. */
export interface ArenaField {
  width: number;
  height: number;
  top: number;
}

/** Frame columns for a body's motion. They are coarser than `BODY_COLUMNS`, so that each change fits in a byte. */
export const ARENA_COLUMNS = {
  x: { step: 1 / 2, tolerance: 0.5, rate: 'vx' },
  y: { step: 1 / 2, tolerance: 0.5, rate: 'vy' },
  vx: { step: 4, tolerance: 6 },
  vy: { step: 4, tolerance: 6 },
};

/** A velocity that `ARENA_COLUMNS` holds exactly, so that a body which keeps it is never sent again. */
export function steadyVelocity(radians: number, speed: number): { vx: number; vy: number } {
  const { step } = ARENA_COLUMNS.vx;
  const snap = (value: number): number => noNegativeZero(step * Math.round(value / step));
  return { vx: snap(speed * cos(radians)), vy: snap(speed * sin(radians)) };
}

/** The sine of 22.5°, which parts the circle into eight equal directions. */
const SECTOR = 0.3827;

/** From 1120 x 630 for one ship, up to 1920 x 1080 for 32. */
export function arenaField(players: number): ArenaField {
  const unit = Math.round(70 + 50 * Math.sqrt((players - 1) / 31));
  return { width: 16 * unit, height: 9 * unit, top: Math.round(0.72 * unit) };
}

/** Evenly round an oval, so that every ship and its name can be seen before the start. */
export function startPlace({ width, height, top }: ArenaField, seat: number, players: number): Point {
  const angle = TAU * (seat / players + 0.5);
  const reach = players > 16 && seat % 2 === 1 ? 0.27 : 0.39;
  return {
    x: Math.round(width * (0.5 + reach * cos(angle))),
    y: Math.round(top + (height - top) * (0.5 + reach * sin(angle))),
  };
}

/** The way that keys point, with a length of 1, or of 0 if they point nowhere. */
export function directionOf(keys: readonly Key[]): Point {
  const x = Number(keys.includes('right')) - Number(keys.includes('left'));
  const y = Number(keys.includes('down')) - Number(keys.includes('up'));
  const length = hypot(x, y) || 1;
  return { x: x / length, y: y / length };
}

/** The keys that point nearest to this way. */
export function keysToward({ x, y }: Point): Key[] {
  const least = SECTOR * hypot(x, y);
  const keys: Key[] = [];
  if (Math.abs(y) > least) keys.push(y < 0 ? 'up' : 'down');
  if (Math.abs(x) > least) keys.push(x < 0 ? 'left' : 'right');
  return keys;
}

/** Takes a disk's velocity this share of the way to a speed in a direction. It settles exactly, so that frames can predict it. */
export function easeToward(disk: Disk, direction: Point, speed: number, share: number): void {
  const ease = (from: number, to: number): number =>
    noNegativeZero(Math.abs(to - from) < 4 ? to : from + (to - from) * share);
  disk.vx = ease(disk.vx, direction.x * speed);
  disk.vy = ease(disk.vy, direction.y * speed);
}

/** Turns back a disk that has crossed an edge, with this share of its speed. */
export function keepInside(disk: Disk, { width, height, top }: ArenaField, restitution: number = 1): void {
  const x = clamp(disk.x, disk.radius, width - disk.radius);
  const y = clamp(disk.y, top + disk.radius, height - disk.radius);
  if ((disk.x - x) * disk.vx > 0) disk.vx = noNegativeZero(-disk.vx * restitution);
  if ((disk.y - y) * disk.vy > 0) disk.vy = noNegativeZero(-disk.vy * restitution);
  disk.x = x;
  disk.y = y;
}

export function overlap(a: Disk, b: Disk): boolean {
  const [x, y, reach] = [a.x - b.x, a.y - b.y, a.radius + b.radius];
  return x * x + y * y < reach * reach;
}

/** Bounces two disks that overlap, and moves them apart. Gives the speed of the impact. */
export function shove(a: Disk, b: Disk): number {
  if (a.x === b.x && a.y === b.y) a.x++;
  const impact = bounceApart(a, b);
  const gap = distance(a, b);
  const share = (a.radius + b.radius - gap) / gap / 2;
  const [x, y] = [(a.x - b.x) * share, (a.y - b.y) * share];
  [a.x, a.y, b.x, b.y] = [a.x + x, a.y + y, b.x - x, b.y - y];
  return impact;
}

/** The item for which `cost` is lowest. */
export function cheapest<Item>(items: readonly Item[], cost: (item: Item) => number): Item | undefined {
  let [best, lowest]: [Item | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const own = cost(item);
    if (own < lowest) [best, lowest] = [item, own];
  }
  return best;
}

/** Which way to go to keep clear of moving dangers: stronger for those that will be nearer in a quarter of a second. */
export function awayFrom(ship: Disk, dangers: readonly Disk[], margin: number): Point {
  const away = { x: 0, y: 0 };
  for (const danger of dangers) {
    const soon = { x: danger.x + (danger.vx - ship.vx) / 4, y: danger.y + (danger.vy - ship.vy) / 4 };
    const gap = Math.min(distance(ship, soon), distance(ship, danger)) - ship.radius - danger.radius;
    const fear = Math.max(0, 1 - gap / margin) / (distance(ship, danger) || 1);
    away.x += (ship.x - danger.x) * fear;
    away.y += (ship.y - danger.y) * fear;
  }
  return away;
}
