export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** Every place in a wrapping field at which something that reaches this far from its centre shows. */
export function wrappedPlaces({ x, y }: Point, reach: number, { width, height }: Size): Point[] {
  const copies = (at: number, size: number): number[] =>
    [at, at - size, at + size].filter((copy) => copy > -reach && copy < size + reach);
  return copies(x, width).flatMap((left) => copies(y, height).map((top) => ({ x: left, y: top })));
}
