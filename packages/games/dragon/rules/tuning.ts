import { z } from 'fairground/game';

/** Pixels a second. */
const speed = z.number().min(1).max(2000);
const pixels = z.number().min(0).max(5000);
const ticks = z.int().min(0).max(100_000);
const life = z.int().min(1);

/** How long a leg of the route is allowed: `start` once, then its length at `speed`, and `perEgg` for the stop. */
const paceSchema = z.strictObject({ start: ticks, speed, perEgg: ticks });
export type Pace = z.infer<typeof paceSchema>;

export const tuningSchema = z.strictObject({
  life,
  poisonDamage: life,
  biteDamage: life,
  flightSpeed: speed,
  /** The share of the way to the speed that its keys ask for which a dragon makes up each tick. */
  agility: z.number().min(0).max(1),
  /** After a bite. */
  safeTicks: ticks,
  /** Eggs are found within `sight`, and hatchlings are shown within `earshot`. */
  sight: pixels,
  earshot: pixels,
  /** Eggs ripen as a brisk flyer reaches them along the route, and hatch behind a slow one. */
  ripening: paceSchema,
  hatching: paceSchema,
  hatchlingSpeed: speed,
  /** A hatchling does not hunt for this long after it hatches, or bites. */
  restTicks: ticks,
  rechargeTicks: ticks,
  fireSpeed: speed,
  fireTicks: ticks,
  smokeTicks: ticks,
});
export type Tuning = z.infer<typeof tuningSchema>;

export const TUNING: Tuning = {
  life: 100,
  poisonDamage: 25,
  biteDamage: 12,
  flightSpeed: 320,
  agility: 0.09,
  safeTicks: 60,
  sight: 520,
  earshot: 1000,
  ripening: { start: 0, speed: 260, perEgg: 120 },
  hatching: { start: 1020, speed: 230, perEgg: 150 },
  hatchlingSpeed: 185,
  restTicks: 80,
  rechargeTicks: 180,
  fireSpeed: 720,
  fireTicks: 45,
  smokeTicks: 36,
};
