import type { Point } from 'fairground/game';
import { fill, ORIGIN, type Context } from 'fairground/view';

export const FULL_TURN = 2 * Math.PI;

export function traceBox(
  context: Context,
  width: number,
  height: number,
  corner: number,
  centre: Point = ORIGIN,
): void {
  context.beginPath();
  context.roundRect(centre.x - width / 2, centre.y - height / 2, width, height, corner);
}

/** `points` is x, y, x, y and so on. */
export function traceLine(context: Context, points: number[]): void {
  context.beginPath();
  for (let index = 0; index < points.length; index += 2) context.lineTo(points[index], points[index + 1]);
}

/** The colours are evenly spaced. */
export function verticalGradient(
  context: Context,
  top: number,
  bottom: number,
  colors: string[],
): CanvasGradient {
  const gradient = context.createLinearGradient(0, top, 0, bottom);
  colors.forEach((color, index) => gradient.addColorStop(index / (colors.length - 1), color));
  return gradient;
}

/** Blurring is slow, so use this only inside a Sprite. */
export function withGlow(context: Context, color: string, blur: number, paint: () => void): void {
  context.save();
  context.shadowColor = color;
  context.shadowBlur = blur;
  paint();
  context.restore();
}

export function fillHeart(context: Context, { x, y }: Point, size: number, color: string): void {
  context.beginPath();
  context.moveTo(x, y + size);
  context.bezierCurveTo(x - 2 * size, y - 0.3 * size, x - 0.7 * size, y - 1.6 * size, x, y - 0.5 * size);
  context.bezierCurveTo(x + 0.7 * size, y - 1.6 * size, x + 2 * size, y - 0.3 * size, x, y + size);
  fill(context, color);
}
