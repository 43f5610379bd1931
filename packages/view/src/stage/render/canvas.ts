import { TAU } from '@fairground/protocol';
import type { Point } from './geometry.ts';

export type Context = CanvasRenderingContext2D;

export const ORIGIN: Point = { x: 0, y: 0 };

/** Fills the current path. */
export function fill(context: Context, style: string | CanvasGradient): void {
  context.fillStyle = style;
  context.fill();
}

/** Strokes the current path. */
export function stroke(context: Context, color: string, width: number): void {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

export function traceDisk(context: Context, { x, y }: Point, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, TAU);
}

export function fillDisk(context: Context, at: Point, radius: number, style: string | CanvasGradient): void {
  traceDisk(context, at, radius);
  fill(context, style);
}

export function writeCentred(context: Context, text: string, at: Point, font: string, color: string): void {
  Object.assign(context, { font, fillStyle: color, textAlign: 'center', textBaseline: 'middle' });
  context.fillText(text, at.x, at.y);
}

/** The face of the page's scores and titles. */
export function displayFont(pixels: number): string {
  return `${pixels}px ${getComputedStyle(document.documentElement).getPropertyValue('--font-display')}`;
}
