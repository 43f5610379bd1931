import { bodySchema, eventsSchema, streamSchema, z } from 'fairground/game';
import { DISK_EVENTS } from '../../spec.ts';

const speed = z.number().min(0).max(1500);
const radius = z.int().min(10).max(50);
const ticks = z.int().min(0);
const share = z.number().min(0).max(1);
/** So many, and so many more for each ship. */
const countSchema = z.strictObject({ base: z.number().min(1).max(20), each: z.number().min(0).max(2) });

/** Speeds are px/s. No body moves further in a tick than two of them are wide, so none passes through another. */
export const tuningSchema = z.strictObject({
  /** `grip` is the share of the way to the speed that its keys ask for, which a ship goes each tick. */
  ship: z.strictObject({ radius, speed, grip: share }),
  dash: z.strictObject({ speed, restTicks: ticks }),
  /** A ship that is hit at this speed has only this grip for a while. */
  slide: z.strictObject({ impact: speed, grip: share, ticks }),
  goals: countSchema.extend({ radius }),
  hazards: countSchema.extend({ radius, slowest: speed, fastest: speed }),
  stun: z.strictObject({ ticks, safeTicks: ticks, recoil: speed }),
  /** The share of its points that a stunned ship loses, in at most this many goals, which fly for a moment. */
  spill: z.strictObject({ share, most: z.int().min(1).max(12), speed, ticks }),
});
export type Tuning = z.infer<typeof tuningSchema>;

export const TUNING: Tuning = {
  ship: { radius: 23, speed: 330, grip: 0.11 },
  dash: { speed: 880, restTicks: 80 },
  slide: { impact: 380, grip: 0.025, ticks: 30 },
  goals: { radius: 14, base: 2, each: 0.5 },
  hazards: { radius: 17, base: 3, each: 0.25, slowest: 90, fastest: 170 },
  stun: { ticks: 75, safeTicks: 90, recoil: 260 },
  spill: { share: 0.25, most: 6, speed: 380, ticks: 22 },
};

/** A ship's id is its seat. */
const shipSchema = bodySchema.extend({
  score: z.int(),
  pushX: z.int(),
  pushY: z.int(),
  flash: z.boolean(),
  left: z.boolean(),
  dashAt: z.int(),
  slideUntil: z.int(),
  stunnedUntil: z.int(),
  safeUntil: z.int(),
});
export type Ship = z.infer<typeof shipSchema>;

/** A spilled goal holds points, and cannot be taken until it lands. */
const goalSchema = bodySchema.extend({ spilled: z.int().optional(), landsAt: z.int() });
export type Goal = z.infer<typeof goalSchema>;

export const stateSchema = z.object({
  tuning: tuningSchema,
  places: streamSchema,
  field: z.object({ width: z.int(), height: z.int(), top: z.int() }),
  tick: z.int(),
  endTick: z.int(),
  ships: z.array(shipSchema),
  goals: z.array(goalSchema),
  hazards: z.array(bodySchema),
  events: eventsSchema(DISK_EVENTS),
  nextId: z.int(),
});
export type ArenaState = z.infer<typeof stateSchema>;
