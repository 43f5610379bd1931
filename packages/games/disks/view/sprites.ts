import { TAU, type Wall } from 'fairground/game';
import { fill, fillDisk, ORIGIN, Sprite, stroke, traceDisk, type Context, type Size } from 'fairground/view';
import { COLORS } from './palette.ts';
import { fillBall, fillHalo, traceStar } from './shapes.ts';

/** A sprite's light reaches this many of its radii. */
const HALO = 2.8;
/** One a level, in turn. None is red or green, against which a hazard or a goal would fade. */
const SKIES = ['#0d3550', '#182a6e', '#2f1a68', '#0f2f62', '#3a1860'];
const GRID = 64;
const STARS = 150;
/** Steps of these two irrational shares scatter the stars evenly, and the same way on every screen. */
const SCATTER = { x: 0.754_877_666, y: 0.569_840_291 };

function glowing(radius: number, color: string, paint: (context: Context) => void): Sprite {
  return new Sprite({ width: 2 * HALO * radius, height: 2 * HALO * radius }, (context) => {
    fillHalo(context, HALO * radius, color);
    paint(context);
  });
}

/** Round and smooth, with a star in it. */
export function goalSprite(radius: number): Sprite {
  return glowing(radius, COLORS.goal, (context) => {
    fillBall(context, radius, COLORS.goal, '#0c9c57');
    stroke(context, '#c9ffe1', 1.5);
    traceStar(context, 4, radius * 0.8, radius * 0.24);
    fill(context, COLORS.white);
  });
}

/** Spiked, with a dark heart. */
export function hazardSprite(radius: number): Sprite {
  return glowing(radius, COLORS.hazard, (context) => {
    traceStar(context, 8, radius * 1.45, radius * 0.8);
    fill(context, COLORS.hazard);
    fillDisk(context, ORIGIN, radius * 0.68, '#30040f');
    fillDisk(context, ORIGIN, radius * 0.26, '#ffd0d6');
  });
}

export function shipSprite(radius: number, color: string): Sprite {
  const lamps = 8;
  return glowing(radius, color, (context) => {
    fillBall(context, radius - 1, COLORS.white, '#93a5cf');
    stroke(context, color, 3);
    for (let lamp = 0; lamp < lamps; lamp++) {
      const angle = ((lamp + 0.5) * TAU) / lamps;
      fillDisk(
        context,
        { x: radius * 0.73 * Math.cos(angle), y: radius * 0.73 * Math.sin(angle) },
        1.4,
        '#27345f',
      );
    }
    fillBall(context, radius * 0.52, color, '#101a40');
    traceDisk(context, ORIGIN, radius * 0.52);
    stroke(context, '#101a40', 1.5);
  });
}

function paintSky(context: Context, { width, height }: Size, level: number): void {
  const sky = context.createRadialGradient(width / 2, height / 2, 0, width / 2, height / 2, width * 0.62);
  sky.addColorStop(0, SKIES[level % SKIES.length] ?? COLORS.glow);
  sky.addColorStop(1, COLORS.ground);
  context.fillStyle = sky;
  context.fillRect(0, 0, width, height);
  for (let star = 1; star <= STARS; star++) {
    const drift = Math.sin(star * star) * GRID;
    const at = { x: ((star * SCATTER.x) % 1) * width + drift, y: ((star * SCATTER.y) % 1) * height };
    fillDisk(context, at, 0.6 + (star % 3) * 0.35, `rgb(200 220 255 / ${0.15 + (star % 5) * 0.09})`);
  }
  context.beginPath();
  for (let x = GRID; x < width; x += GRID) context.rect(x, -1, 0, height + 2);
  for (let y = GRID; y < height; y += GRID) context.rect(-1, y, width + 2, 0);
  stroke(context, COLORS.grid, 1);
  for (const radius of [GRID, 4 * GRID]) {
    traceDisk(context, { x: width / 2, y: height / 2 }, radius);
    stroke(context, COLORS.grid, 3);
  }
}

/** All that stands still during a level: the sky, the box and the walls. */
export function arenaSprite(field: Size, walls: readonly Wall[], level: number): Sprite {
  return new Sprite(field, (context, density) => {
    context.translate(-field.width / 2, -field.height / 2);
    paintSky(context, field, level);
    Object.assign(context, { shadowColor: '#3d7bff', shadowBlur: 22 * density, lineCap: 'round' });
    context.beginPath();
    context.rect(0, 0, field.width, field.height);
    stroke(context, COLORS.wall, 5);
    for (const { x1, y1, x2, y2, radius } of walls) {
      context.beginPath();
      context.moveTo(x1, y1);
      context.lineTo(x2, y2);
      stroke(context, COLORS.wall, 2 * radius);
      stroke(context, COLORS.glow, 2 * radius - 6);
    }
  });
}
