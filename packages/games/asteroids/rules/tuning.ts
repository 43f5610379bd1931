import { z } from 'fairground/game';

const speed = z.number().min(0).max(5000);
const radius = z.int().min(1).max(100);
const ticks = z.int().min(1);
const points = z.int().min(0).max(1_000_000);
const share = z.number().min(0).max(1);
const degrees = z.number().min(0).max(3600);
const shotTicks = ticks.max(600);

const rockSchema = z.strictObject({ radius, points, slowest: speed, fastest: speed });
const saucerSchema = z.strictObject({ radius, points });

/** Speeds are px/s, and sizes are pixels. */
export const tuningSchema = z.strictObject({
  ship: z.strictObject({
    radius,
    lives: z.int().min(1),
    extraEvery: points.min(1),
    /** Degrees a second, and px/s². */
    turn: degrees,
    thrust: speed,
    topSpeed: speed,
    /** The share of its speed that it loses each tick. */
    drag: share,
    respawnTicks: ticks,
    /** How long it waits for its own spot to clear, before it takes any clear one. */
    patienceTicks: ticks,
    clearance: z.number().min(0),
    safeTicks: ticks,
  }),
  /** The chance of blowing up rises by `riskStep` with each jump that a ship makes. */
  hyperspace: z.strictObject({ ticks, riskStep: share, mostRisk: share }),
  shot: z.strictObject({ radius, speed, ticks: shotTicks, most: z.int().min(1).max(16) }),
  rocks: z.strictObject({ large: rockSchema, medium: rockSchema, small: rockSchema }),
  /** The last count repeats. Each wave is `quickening` faster than the first, up to `mostPace` times its speed. */
  waves: z.strictObject({
    rocks: z.array(z.int().min(1).max(24)).min(1),
    restTicks: ticks,
    quickening: share,
    mostPace: z.number().min(1).max(4),
  }),
  saucers: z.strictObject({
    large: saucerSchema,
    small: saucerSchema,
    speed,
    climb: speed,
    zigZagTicks: ticks,
    /** The wait for a saucer shortens with each one, and the wait for its next shot with each wave. */
    gap: z.strictObject({ first: ticks, step: ticks, least: ticks }),
    reload: z.strictObject({ first: ticks, step: ticks, least: ticks.min(10) }),
    shotSpeed: speed,
    shotTicks,
    allSmallFrom: points,
    aimError: degrees,
    sharpAimError: degrees,
    sharpFrom: points,
  }),
});
export type Tuning = z.infer<typeof tuningSchema>;

export const TUNING: Tuning = {
  ship: {
    radius: 11,
    lives: 3,
    extraEvery: 10_000,
    turn: 264,
    thrust: 240,
    topSpeed: 500,
    // A half-life of 2.8 s.
    drag: 0.0041174,
    respawnTicks: 100,
    patienceTicks: 150,
    clearance: 70,
    safeTicks: 120,
  },
  hyperspace: { ticks: 48, riskStep: 0.05, mostRisk: 0.25 },
  shot: { radius: 2, speed: 490, ticks: 69, most: 4 },
  rocks: {
    large: { radius: 33, points: 20, slowest: 35, fastest: 70 },
    medium: { radius: 18, points: 50, slowest: 50, fastest: 110 },
    small: { radius: 10, points: 100, slowest: 65, fastest: 150 },
  },
  waves: { rocks: [4, 6, 8, 10, 11], restTicks: 120, quickening: 0.04, mostPace: 1.5 },
  saucers: {
    large: { radius: 20, points: 200 },
    small: { radius: 11, points: 1000 },
    speed: 125,
    climb: 90,
    zigZagTicks: 66,
    gap: { first: 960, step: 60, least: 300 },
    reload: { first: 40, step: 1, least: 28 },
    shotSpeed: 330,
    shotTicks: 84,
    allSmallFrom: 30_000,
    aimError: 22,
    sharpAimError: 11,
    sharpFrom: 35_000,
  },
};
