import { z } from 'fairground/game';

const count = z.number().min(0).max(50);
const speed = z.number().min(0).max(5000);
const radius = z.number().min(1).max(50);
const ticks = z.int().min(0);

/** A value that starts at `first` on level 1, and gains `step` a level up to `most`. */
function rampSchema(value: z.ZodNumber, least: number = 0): z.ZodType<Ramp> {
  return z.strictObject({ first: value.min(least), step: value, most: value.min(least) });
}

interface Ramp {
  first: number;
  step: number;
  most: number;
}

export function atLevel({ first, step, most }: Ramp, level: number): number {
  return Math.min(most, first + step * (level - 1));
}

const modeSchema = z.strictObject({
  lives: z.int().min(1),
  shipRadius: radius,
  goalRadius: radius,
  hazardRadius: radius,
  /** px/s² along each axis. */
  thrust: speed,
  /** The share of its speed that a ship loses each tick. */
  drag: z.number().min(0).max(1),
  /** After a hit, and at the start of a level. */
  safeTicks: ticks,
  /** This many goals, each within `streakTicks` of the last, let a ship smash hazards for `chargeTicks`. */
  streakGoals: z.int().min(0),
  streakTicks: ticks,
  chargeTicks: ticks,
  goals: rampSchema(count, 1),
  hazards: rampSchema(count),
  wallPairs: rampSchema(count.max(5)),
  goalSpeed: rampSchema(speed),
  hazardSpeed: rampSchema(speed),
});

export const tuningSchema = z.strictObject({ classic: modeSchema, arcade: modeSchema });
export type Tuning = z.infer<typeof tuningSchema>;

function always(value: number): Ramp {
  return { first: value, step: 0, most: value };
}

export const TUNING: Tuning = {
  classic: {
    lives: 1,
    shipRadius: 20,
    goalRadius: 5,
    hazardRadius: 10,
    thrust: 50,
    drag: 0,
    safeTicks: 0,
    streakGoals: 0,
    streakTicks: 0,
    chargeTicks: 0,
    goals: always(5),
    hazards: always(5),
    wallPairs: always(0),
    goalSpeed: always(0),
    hazardSpeed: always(0),
  },
  arcade: {
    lives: 3,
    shipRadius: 18,
    goalRadius: 14,
    hazardRadius: 12,
    thrust: 820,
    drag: 0.032,
    safeTicks: 120,
    streakGoals: 5,
    streakTicks: 144,
    chargeTicks: 300,
    goals: { first: 5, step: 0.5, most: 9 },
    hazards: { first: 3, step: 1, most: 16 },
    wallPairs: { first: 0.7, step: 0.34, most: 3 },
    goalSpeed: { first: 0, step: 16, most: 130 },
    hazardSpeed: { first: 55, step: 12, most: 260 },
  },
};
