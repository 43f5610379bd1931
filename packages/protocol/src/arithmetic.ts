// Rules use these, so every bit of a result is fixed by the released records. None of them returns -0.

export const TAU = 2 * Math.PI;

/** JSON saves -0 as 0, so a restored match would differ. Pass the result of a negation or a product through this. */
export function noNegativeZero(value: number): number {
  return value + 0;
}

export function clamp(value: number, low: number, high: number): number {
  return noNegativeZero(Math.min(Math.max(value, low), high));
}

/** From 0 up to, but not including, `size`. */
export function wrap(value: number, size: number): number {
  // Nearly every call ends here, and a remainder of fractions is slow.
  if (value >= 0 && value < size) return noNegativeZero(value);
  const rest = value % size;
  return noNegativeZero(rest < 0 ? (rest + size) % size : rest);
}

/** The signed step from one value to another, the short way round a circle of this size. */
export function shortWay(from: number, to: number, size: number): number {
  return wrap(to - from + size / 2, size) - size / 2;
}
