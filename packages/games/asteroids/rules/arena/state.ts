import { bodySchema, eventsSchema, streamSchema, z } from 'fairground/game';
import { ASTEROIDS_EVENTS } from '../../spec.ts';

const speed = z.number().min(0).max(1000);
const radius = z.int().min(4).max(80);
const ticks = z.int().min(1).max(600);
const points = z.int().min(0).max(10_000);

/** Speeds are px/s. A shot moves less in a tick than the smallest rock is wide, so it passes through nothing. */
export const tuningSchema = z.strictObject({
  /** `grip` is the share of the way to the speed that its keys ask for, which a ship goes each tick. */
  ship: z.strictObject({
    radius,
    speed,
    grip: z.number().min(0).max(1),
    wreckTicks: ticks,
    safeTicks: ticks,
  }),
  /** A shot is aimed at the nearest rock within `assist` degrees of the nose, since a thumb has only eight ways. */
  shot: z.strictObject({
    radius,
    speed,
    ticks,
    reloadTicks: ticks.min(6),
    assist: z.number().min(0).max(90),
  }),
  /** From the largest down. Each splits into two of the next. */
  sizes: z.array(z.strictObject({ radius, speed, points })).min(1).max(3),
  /** The field is topped up to this many large rocks' worth, and so many more for each ship. */
  rocks: z.strictObject({
    base: z.number().min(1).max(10),
    each: z.number().min(0).max(1),
    everyTicks: ticks,
  }),
  bounty: z.strictObject({ ship: points, leader: points }),
});
export type Tuning = z.infer<typeof tuningSchema>;

export const TUNING: Tuning = {
  ship: { radius: 21, speed: 270, grip: 0.09, wreckTicks: 75, safeTicks: 165 },
  shot: { radius: 5, speed: 640, ticks: 27, reloadTicks: 30, assist: 20 },
  sizes: [
    { radius: 52, speed: 50, points: 10 },
    { radius: 32, speed: 75, points: 10 },
    { radius: 18, speed: 100, points: 20 },
  ],
  rocks: { base: 3, each: 0.25, everyTicks: 20 },
  bounty: { ship: 50, leader: 150 },
};

/** A ship's id is its seat, and its angle is in degrees. */
const shipSchema = bodySchema.extend({
  angle: z.int(),
  thrust: z.boolean(),
  flash: z.boolean(),
  left: z.boolean(),
  score: z.int(),
  firesAt: z.int(),
  stunnedUntil: z.int(),
  safeUntil: z.int(),
});
export type Ship = z.infer<typeof shipSchema>;

/** `size` is a place in the tuning's `sizes`. */
const rockSchema = bodySchema.extend({ size: z.int() });
export type Rock = z.infer<typeof rockSchema>;

const shotSchema = bodySchema.extend({ seat: z.int(), endsAt: z.int() });
export type Shot = z.infer<typeof shotSchema>;

export const stateSchema = z.object({
  tuning: tuningSchema,
  luck: streamSchema,
  field: z.object({ width: z.int(), height: z.int(), top: z.int() }),
  tick: z.int(),
  endTick: z.int(),
  ships: z.array(shipSchema),
  rocks: z.array(rockSchema),
  shots: z.array(shotSchema),
  events: eventsSchema(ASTEROIDS_EVENTS),
  nextId: z.int(),
});
export type ArenaState = z.infer<typeof stateSchema>;

/** The ships that can be hit. */
export function exposedShips({ ships, tick }: ArenaState): Ship[] {
  return ships.filter(({ left, safeUntil }) => !left && tick >= safeUntil);
}
