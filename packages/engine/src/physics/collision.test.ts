import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  bounceApart,
  boxWalls,
  distanceToWall,
  drift,
  glide,
  timeToHit,
  timeToHitWall,
  timeToTouch,
  type Disk,
} from './collision.ts';
import { distance } from './maths.ts';

const SEEDED = { seed: 1, numRuns: 500 };
const between = (min: number, max: number) =>
  fc.noBias(fc.integer({ min: min * 100, max: max * 100 })).map((n) => n / 100);
const place = between(50, 350);
const speed = between(-9000, 9000);
const disks = fc.record({ x: place, y: place, vx: speed, vy: speed, radius: between(1, 40) });
const walls = fc.record({ x1: place, y1: place, x2: place, y2: place, radius: between(0, 20) });

function after(disk: Disk, seconds: number) {
  const moved = { ...disk };
  drift(moved, seconds);
  return moved;
}

/** The gap closes at the time given, and is open at 200 moments before it. */
function expectFirstContact(time: number, gapAt: (seconds: number) => number) {
  if (time < Infinity) expect(gapAt(time)).toBeCloseTo(0, 6);
  const gaps = Array.from({ length: 200 }, (_, step) => gapAt((Math.min(time, 0.2) * step) / 200));
  expect(Math.min(...gaps)).toBeGreaterThan(0);
}

test('two disks touch at the first moment that their centres are the sum of their radii apart', () => {
  fc.assert(
    fc.property(disks, disks, (a, b) => {
      const gapAt = (seconds: number) => distance(after(a, seconds), after(b, seconds)) - a.radius - b.radius;
      if (gapAt(0) <= 0) expect(timeToTouch(a, b)).toBe(0);
      else expectFirstContact(timeToTouch(a, b), gapAt);
    }),
    SEEDED,
  );
});

test('a disk hits a wall at the first moment that it reaches its face or an end', () => {
  fc.assert(
    fc.property(disks, walls, (disk, wall) => {
      const gapAt = (seconds: number) => distanceToWall(after(disk, seconds), wall) - disk.radius;
      fc.pre(gapAt(0) > 0);
      expectFirstContact(timeToHitWall(disk, wall), gapAt);
    }),
    SEEDED,
  );
});

test.each([1, 0.3, 0])('with a restitution of %s, a disk never enters a wall or leaves its box', (bounce) => {
  fc.assert(
    fc.property(disks, fc.array(walls, { maxLength: 4 }), (disk, inner) => {
      const all = [...boxWalls(0, 0, 400, 400), ...inner];
      const clearance = () => Math.min(...all.map((wall) => distanceToWall(disk, wall))) - disk.radius;
      fc.pre(clearance() > 0);
      const before = Math.hypot(disk.vx, disk.vy);
      for (let tick = 0; tick < 20; tick++) {
        glide(disk, all, 1 / 60, bounce);
        expect(clearance()).toBeGreaterThan(-1e-6);
        expect(Math.max(Math.abs(disk.x - 200), Math.abs(disk.y - 200))).toBeLessThan(200);
      }
      if (bounce === 1) expect(Math.hypot(disk.vx, disk.vy)).toBeCloseTo(before, 6);
    }),
    { ...SEEDED, numRuns: 150 },
  );
});

test('with no restitution, a disk slides along the wall', () => {
  const disk = { x: 100, y: 20, vx: 50, vy: -40, radius: 10 };
  expect(glide(disk, boxWalls(0, 0, 400, 400), 1, 0)).toBeCloseTo(40);
  expect(disk).toMatchObject({ x: 150, y: 10, vx: 50, vy: 0 });
});

test('disks that bounce keep their momentum and energy, and then move apart', () => {
  fc.assert(
    fc.property(disks, disks, (a, b) => {
      const time = timeToHit(a, b);
      fc.pre(time < Infinity);
      const totals = () => [a.vx + b.vx, a.vy + b.vy, Math.hypot(a.vx, a.vy, b.vx, b.vy)];
      const before = totals();
      for (const disk of [a, b]) drift(disk, time);
      expect(bounceApart(a, b)).toBeGreaterThan(0);
      expect(totals()).toEqual(before.map((total) => expect.closeTo(total, 6)));
      expect(timeToHit(a, b)).toBe(Infinity);
    }),
    { ...SEEDED, numRuns: 200 },
  );
});
