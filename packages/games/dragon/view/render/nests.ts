import { clamp, TAU, TICKS_PER_SECOND, type Point } from 'fairground/game';
import { ORIGIN, type Context } from 'fairground/view';
import type { Nest } from '../../spec.ts';
import { secondsIn } from './clock.ts';
import { at, drawShapes, fillPolygon, glow, strokeDial, write, type DragonScene } from './drawing.ts';
import { CRACKS, eggShapes, EMPTY_SHELL, NEST } from './figures.ts';
import { COLORS, eggColor } from './palette.ts';

/** For this long before it hatches, an egg is cracked and rocks. */
const STIRRING_TICKS = 7 * TICKS_PER_SECOND;
const DIAL_RADIUS = 40;
const RAYS = 10;
/** CSS pixels from the frame's edge to the pointer at a ripe egg beyond it. */
const POINTER_INSET = 34;

export function isRipe(nest: Nest, tick: number): boolean {
  return nest.fate === 'waiting' && tick >= nest.ripeAt;
}

function drawRays(context: Context, turn: number): void {
  for (let ray = 0; ray < RAYS; ray++) {
    const point = (aside: number, reach: number): Point => {
      const angle = turn + (TAU * ray) / RAYS + aside;
      return { x: reach * Math.cos(angle), y: reach * Math.sin(angle) };
    };
    fillPolygon(
      context,
      [point(-0.09, 46), point(0, ray % 2 ? 58 : 68), point(0.09, 46)],
      `${COLORS.shine}c0`,
    );
  }
}

/** Colour is never the only sign: an unripe egg has a broken ring that fills, a ripe one rays and a whole ring that drains. */
function drawEgg(
  context: Context,
  nest: Nest,
  { view: { tick }, seconds, reducedMotion, camera }: DragonScene,
  font: string,
): void {
  const ripe = isRipe(nest, tick);
  const isStirring = nest.hatchAt - tick < STIRRING_TICKS;
  const beat = reducedMotion ? 0 : seconds;
  glow(context, ORIGIN, ripe ? 170 : 90, ripe ? COLORS.shine : COLORS.white, ripe ? 0.75 : 0.25);
  if (ripe) {
    drawRays(context, beat * 0.6);
    const left = (nest.hatchAt - tick) / (nest.hatchAt - nest.ripeAt);
    strokeDial(context, DIAL_RADIUS, Math.max(0, left), isStirring ? COLORS.flame : COLORS.white, 5);
  } else {
    context.setLineDash([3, 6]);
    strokeDial(context, DIAL_RADIUS, 1, '#ffffff50', 2);
    strokeDial(context, DIAL_RADIUS, tick / nest.ripeAt, COLORS.poison, 5);
    context.setLineDash([]);
  }
  at(context, 0, 20, () => {
    if (isStirring) context.rotate(0.16 * Math.sin(beat * 22) * Math.max(0, Math.sin(beat * 4)));
    context.translate(0, -20);
    drawShapes(context, eggShapes(eggColor(tick / nest.ripeAt), ripe));
    if (isStirring) drawShapes(context, CRACKS);
  });
  drawShapes(context, NEST);

  const [words, color] = !ripe
    ? [`Poison! Ripe in ${secondsIn(nest.ripeAt - tick)}`, COLORS.poison]
    : [`Eat! Hatches in ${secondsIn(nest.hatchAt - tick)}`, isStirring ? COLORS.flame : COLORS.white];
  // Under the nest, where no dragon hovers, and never too small to read.
  context.translate(0, 66);
  context.scale(Math.max(1, 0.8 / camera.scale), Math.max(1, 0.8 / camera.scale));
  write(context, words, ORIGIN, font, color);
}

export function drawNest(context: Context, nest: Nest, scene: DragonScene, font: string): void {
  at(context, nest.x, nest.y, () => {
    if (nest.fate === 'waiting') return drawEgg(context, nest, scene, font);
    if (nest.fate === 'hatched') drawShapes(context, EMPTY_SHELL);
    drawShapes(context, NEST);
  });
}

/** In CSS pixels: at the frame's edge, an arrow to a ripe egg that has been found, with the seconds that it has left. */
export function drawPointer(
  context: Context,
  nest: Nest,
  { camera, frame, view }: DragonScene,
  font: string,
): void {
  const [dx, dy] = [(nest.x - camera.x) * camera.scale, (nest.y - camera.y) * camera.scale];
  if (Math.abs(dx) < frame.width / 2 && Math.abs(dy) < frame.height / 2) return;
  const share = Math.min(
    (frame.width / 2 - POINTER_INSET) / Math.abs(dx),
    (frame.height / 2 - POINTER_INSET) / Math.abs(dy),
  );
  at(context, frame.width / 2 + dx * share, frame.height / 2 + dy * share, () => {
    const size = clamp(camera.scale, 0.75, 1);
    context.scale(size, size);
    at(context, 0, 0, () => {
      context.rotate(Math.atan2(dy, dx));
      fillPolygon(
        context,
        [
          { x: 20, y: -8 },
          { x: 31, y: 0 },
          { x: 20, y: 8 },
        ],
        COLORS.shine,
      );
    });
    at(context, 0, 0, () => {
      context.scale(0.65, 0.65);
      drawShapes(context, eggShapes(COLORS.ripe, true));
    });
    write(
      context,
      String(secondsIn(nest.hatchAt - view.tick)),
      { x: 0, y: dy > 0 ? -28 : 27 },
      font,
      COLORS.white,
    );
  });
}
