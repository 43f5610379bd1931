import { TAU, type Point } from 'fairground/game';
import { fill, ORIGIN, stroke, traceDisk, type Context, type Scene } from 'fairground/view';
import type { DiskShip, DisksSnapshot } from '../spec.ts';
import { COLORS, seatColor } from './palette.ts';
import { traceStar } from './shapes.ts';

export type DisksScene = Scene<DisksSnapshot>;

/** A shield or a charge starts to flutter when it has this many ticks left. */
const WARNING_TICKS = 50;
const TRAIL_SECONDS = 0.55;

/** Where a ship has just been. */
export class Trail {
  private points: (Point & { seconds: number })[] = [];

  draw(context: Context, ship: DiskShip, { seconds, elapsed, view }: DisksScene): void {
    this.points = this.points.filter((point) => seconds - point.seconds < TRAIL_SECONDS);
    if (elapsed > 0) this.points.push({ x: ship.x, y: ship.y, seconds });
    // The tail is one shape that narrows to nothing, so it looks alike at any refresh rate.
    const sides = this.points.map((point, at) => {
      const [before = point, after = point] = [this.points[at - 1], this.points[at + 1]];
      const across = Math.atan2(after.y - before.y, after.x - before.x) + TAU / 4;
      const half = 0.85 * ship.radius * (1 - (seconds - point.seconds) / TRAIL_SECONDS);
      return { ...point, dx: half * Math.cos(across), dy: half * Math.sin(across) };
    });
    context.beginPath();
    for (const { x, y, dx, dy } of sides) context.lineTo(x + dx, y + dy);
    for (const { x, y, dx, dy } of sides.reverse()) context.lineTo(x - dx, y - dy);
    fill(context, `${view.tick < ship.chargedUntil ? COLORS.charge : seatColor(ship.seat)}48`);
  }
}

/** Drawn from the newest snapshot, so that it answers a key as soon as the server has. */
export function drawFlame(context: Context, ship: DiskShip, scene: DisksScene): void {
  const newest = scene.latest.view.entities.find(({ id }) => id === ship.id);
  if (newest?.kind !== 'ship' || scene.latest.phase !== 'playing' || !(newest.pushX || newest.pushY)) return;
  const length = ship.radius * (2.3 + (scene.reducedMotion ? 0 : 0.25 * Math.sin(scene.seconds * 55)));
  context.save();
  context.translate(ship.x, ship.y);
  context.rotate(Math.atan2(-newest.pushY, -newest.pushX));
  for (const [color, share] of [
    [COLORS.flame, 1],
    [COLORS.white, 0.68],
  ] as const) {
    const half = ship.radius * 0.62 * share * share;
    context.beginPath();
    context.moveTo(0, -half);
    context.quadraticCurveTo(ship.radius * 1.3, -half * 1.2, length * share, 0);
    context.quadraticCurveTo(ship.radius * 1.3, half * 1.2, 0, half);
    fill(context, color);
  }
  context.restore();
}

function drawStreak(context: Context, ship: DiskShip, { snapshot, view }: DisksScene): void {
  const { streakGoals = 0, streakTicks = 1 } = snapshot.stage ?? {};
  const gap = 0.14;
  context.globalAlpha = Math.min(1, Math.max(0, (2 * (ship.streakUntil - view.tick)) / streakTicks));
  for (let goal = 0; goal < streakGoals; goal++) {
    const start = (goal * TAU) / streakGoals - TAU / 4;
    context.beginPath();
    context.arc(0, 0, ship.radius + 7, start + gap, start + TAU / streakGoals - gap);
    stroke(context, goal < ship.streak ? COLORS.charge : '#ffffff40', goal < ship.streak ? 4 : 1.5);
  }
}

/** About the origin: the streak as a ring of segments, a charge as a saw blade, and safety as a dashed bubble. */
export function drawAura(context: Context, ship: DiskShip, scene: DisksScene): void {
  const { view, seconds, reducedMotion } = scene;
  if (ship.streak > 0) drawStreak(context, ship, scene);
  const isCharged = view.tick < ship.chargedUntil;
  const ticksLeft = (isCharged ? ship.chargedUntil : ship.safeUntil) - view.tick;
  if (ticksLeft <= 0) return;
  const flutter = reducedMotion ? 0.5 : 0.6 + 0.4 * Math.sin(seconds * 17);
  context.globalAlpha = ticksLeft < WARNING_TICKS ? flutter : 1;
  context.rotate(reducedMotion ? 0 : seconds * (isCharged ? 9 : 2));
  if (isCharged) {
    traceStar(context, 12, ship.radius + 19, ship.radius + 11);
    stroke(context, COLORS.charge, 3);
  } else {
    context.setLineDash([8, 6]);
    traceDisk(context, ORIGIN, ship.radius + 14);
    stroke(context, COLORS.white, 2);
  }
}
