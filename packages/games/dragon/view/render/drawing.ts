import { TAU, type Point } from 'fairground/game';
import { fill, stroke, type Context, type Scene } from 'fairground/view';
import type { DragonSnapshot } from '../../spec.ts';
import type { Shape } from './figures.ts';
import { COLORS } from './palette.ts';

export type DragonScene = Scene<DragonSnapshot>;

const GLOW_PIXELS = 128;
const paths = new Map<string, Path2D>();
const glows = new Map<string, HTMLCanvasElement>();

/** From 0 up to 1, and always the same for the same numbers, so that neighbouring tiles agree on what they share. */
export function scatter(x: number, y: number, salt: number = 0): number {
  let hash = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

export function createBitmap(
  width: number,
  height: number,
  paint: (context: Context) => void,
): HTMLCanvasElement {
  const bitmap = Object.assign(document.createElement('canvas'), { width, height });
  const context = bitmap.getContext('2d');
  if (context) paint(context);
  return bitmap;
}

export function drawShapes(context: Context, shapes: Shape[]): void {
  context.lineCap = context.lineJoin = 'round';
  for (const [outline, color, width] of shapes) {
    const path = paths.get(outline) ?? new Path2D(outline);
    paths.set(outline, path);
    if (width) {
      context.strokeStyle = color;
      context.lineWidth = width;
      context.stroke(path);
    } else {
      context.fillStyle = color;
      context.fill(path);
    }
  }
}

/** Runs `draw` with the origin at a place, and leaves the context as it was. */
export function at(context: Context, x: number, y: number, draw: () => void): void {
  context.save();
  context.translate(x, y);
  draw();
  context.restore();
}

export function fillPolygon(context: Context, points: Point[], color: string): void {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  fill(context, color);
}

/** Clockwise from the top, about the origin, for this share of a turn. */
export function strokeDial(
  context: Context,
  radius: number,
  share: number,
  color: string,
  width: number,
): void {
  context.beginPath();
  context.arc(0, 0, radius, -TAU / 4, TAU * (share - 1 / 4));
  stroke(context, color, width);
}

/** Adds a soft light. Each colour keeps a bitmap, so use only a few. */
export function glow(
  context: Context,
  { x, y }: Point,
  radius: number,
  color: string,
  strength: number,
): void {
  const middle = GLOW_PIXELS / 2;
  const bitmap =
    glows.get(color) ??
    createBitmap(GLOW_PIXELS, GLOW_PIXELS, (light) => {
      const fade = light.createRadialGradient(middle, middle, 0, middle, middle, middle);
      for (const stop of [0, 0.2, 0.4, 0.6, 0.8, 1])
        fade.addColorStop(stop, `rgb(0 0 0 / ${(1 - stop) ** 2})`);
      light.fillStyle = fade;
      light.fillRect(0, 0, GLOW_PIXELS, GLOW_PIXELS);
      light.globalCompositeOperation = 'source-in';
      light.fillStyle = color;
      light.fillRect(0, 0, GLOW_PIXELS, GLOW_PIXELS);
    });
  glows.set(color, bitmap);
  context.save();
  context.globalCompositeOperation = 'lighter';
  context.globalAlpha *= strength;
  context.drawImage(bitmap, x - radius, y - radius, 2 * radius, 2 * radius);
  context.restore();
}

/** Centred, with a dark edge that keeps it legible on any rock. */
export function write(context: Context, text: string, { x, y }: Point, font: string, color: string): void {
  Object.assign(context, {
    font,
    textAlign: 'center',
    textBaseline: 'middle',
    lineJoin: 'round',
    lineWidth: 4,
  });
  context.strokeStyle = COLORS.dark;
  context.strokeText(text, x, y);
  context.fillStyle = color;
  context.fillText(text, x, y);
}
