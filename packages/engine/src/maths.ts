// JavaScript fixes the bits of + - * / and sqrt, but not of Math.sin and its like. These use only the former.
// None of them returns -0.

export const TAU = 2 * Math.PI;
const QUARTER_TURN = Math.PI / 2;
/** Enough terms of each series for the last one to fall below a double's precision. */
const SINE_TERMS = 9;
const ARCTANGENT_TERMS = 12;

/** JSON saves -0 as 0, so a restored match would differ. Pass the result of a negation or a product through this. */
export function noNegativeZero(value: number): number {
  return value + 0;
}

export function clamp(value: number, low: number, high: number): number {
  return noNegativeZero(Math.min(Math.max(value, low), high));
}

export function hypot(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function distance(a: { x: number; y: number }, b: { x: number; y: number }): number {
  return hypot(a.x - b.x, a.y - b.y);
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

/** The Taylor series of cos(x) when `offset` is 0, and of sin(x) / x when it is 1. */
function series(x: number, offset: 0 | 1): number {
  let sum = 1;
  for (let power = 2 * SINE_TERMS + offset; power > 1; power -= 2) {
    sum = 1 - (sum * x * x) / (power * (power - 1));
  }
  return sum;
}

function shiftedSine(angle: number, quarterTurns: number): number {
  const nearest = Math.round(angle / QUARTER_TURN);
  const rest = angle - nearest * QUARTER_TURN;
  const quadrant = wrap(nearest + quarterTurns, 4);
  const value = quadrant % 2 === 0 ? rest * series(rest, 1) : series(rest, 0);
  return noNegativeZero(quadrant < 2 ? value : -value);
}

export function sin(radians: number): number {
  return shiftedSine(radians, 0);
}

export function cos(radians: number): number {
  return shiftedSine(radians, 1);
}

function tangentOfHalf(tangent: number): number {
  return tangent / (1 + hypot(1, tangent));
}

/** For slopes from 0 to 1. The series is slow near 1, so it is summed for a quarter of the angle. */
function arctangent(slope: number): number {
  const x = tangentOfHalf(tangentOfHalf(slope));
  let sum = 0;
  for (let power = 2 * ARCTANGENT_TERMS - 1; power > 0; power -= 2) sum = 1 / power - x * x * sum;
  return 4 * x * sum;
}

/** The direction of (x, y), from -π to π. It is 0 for (0, 0). */
export function atan2(y: number, x: number): number {
  const [rise, run] = [Math.abs(y), Math.abs(x)];
  if (rise === 0 && run === 0) return 0;
  const acute = rise > run ? QUARTER_TURN - arctangent(run / rise) : arctangent(rise / run);
  const angle = x < 0 ? Math.PI - acute : acute;
  return noNegativeZero(y < 0 ? -angle : angle);
}
