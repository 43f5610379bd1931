// JavaScript fixes the bits of + - * / and sqrt, but not of Math.sin and its like. These use only the former.
// None of them returns -0.

import { noNegativeZero, wrap } from '@fairground/protocol';

export { clamp, noNegativeZero, shortWay, TAU, wrap } from '@fairground/protocol';

const QUARTER_TURN = Math.PI / 2;
/** Enough terms of each series for the last one to fall below a double's precision. */
const SINE_TERMS = 9;
const ARCTANGENT_TERMS = 12;

export function hypot(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function distance(a: { x: number; y: number }, b: { x: number; y: number }): number {
  return hypot(a.x - b.x, a.y - b.y);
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
