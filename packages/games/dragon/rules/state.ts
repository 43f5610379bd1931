import { bodySchema, eventsSchema, z } from 'fairground/game';
import { cavernMapSchema } from '../map.ts';
import { DRAGON_EVENTS, EGG_COUNT, EGG_FATES, facingSchema, MAX_DRAGONS } from '../spec.ts';
import { tuningSchema } from './tuning.ts';

/** Each kind has a short run of ids. A dragon has at most one fireball and one puff of smoke, numbered by its seat. */
export const FIRST_ID = {
  fireball: MAX_DRAGONS,
  smoke: 2 * MAX_DRAGONS,
  egg: 3 * MAX_DRAGONS,
  hatchling: 3 * MAX_DRAGONS + EGG_COUNT,
};

/** A dragon's id is its seat. With no life it is out of the cavern. */
const dragonSchema = bodySchema.extend({
  life: z.int(),
  facing: facingSchema,
  fireAt: z.int(),
  safeUntil: z.int(),
  holdsFire: z.boolean(),
});
export type Dragon = z.infer<typeof dragonSchema>;

const eggSchema = z.object({
  /** Null until it is found. Ids follow the order of finding, so they say nothing of the route. */
  id: z.int().nullable(),
  x: z.int(),
  y: z.int(),
  ripeAt: z.int(),
  hatchAt: z.int(),
  fate: z.enum(EGG_FATES),
  meal: z.object({ tick: z.int(), seat: z.int() }).nullable(),
});
export type Egg = z.infer<typeof eggSchema>;

const hatchlingSchema = bodySchema.extend({ restUntil: z.int() });
export type Hatchling = z.infer<typeof hatchlingSchema>;

const breathSchema = bodySchema.extend({
  kind: z.enum(['fireball', 'smoke']),
  seat: z.int(),
  until: z.int(),
});
export type Breath = z.infer<typeof breathSchema>;

export const stateSchema = z.object({
  tuning: tuningSchema,
  map: cavernMapSchema,
  tick: z.int(),
  dragons: z.array(dragonSchema),
  /** In the order of the route. */
  eggs: z.array(eggSchema),
  hatchlings: z.array(hatchlingSchema),
  breaths: z.array(breathSchema),
  /** A bit mask for each row of sectors. */
  explored: z.array(z.int()),
  events: eventsSchema(DRAGON_EVENTS),
});
export type DragonState = z.infer<typeof stateSchema>;

export function flyingDragons(state: DragonState): Dragon[] {
  return state.dragons.filter((dragon) => dragon.life > 0);
}

export function countEggs(state: DragonState, fate: Egg['fate']): number {
  return state.eggs.reduce((count, egg) => count + Number(egg.fate === fate), 0);
}
