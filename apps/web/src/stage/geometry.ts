export const TAU = 2 * Math.PI;

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The signed step from one value to another, the short way round a circle of this size. */
export function shortWay(from: number, to: number, size: number): number {
  return to - from - size * Math.round((to - from) / size);
}

/** Every place in a wrapping field at which something that reaches this far from its centre shows. */
export function wrappedPlaces({ x, y }: Point, reach: number, { width, height }: Size): Point[] {
  const copies = (at: number, size: number): number[] =>
    [at, at - size, at + size].filter((copy) => copy > -reach && copy < size + reach);
  return copies(x, width).flatMap((left) => copies(y, height).map((top) => ({ x: left, y: top })));
}
