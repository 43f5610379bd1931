import { bodySchema, createStream, eventsSchema, streamSchema, z } from 'fairground/game';
import { ASTEROIDS_EVENTS } from '../spec.ts';
import { sceneColorSchema } from '../scene/index.ts';
import { tuningSchema } from './tuning.ts';

/** A ship's id is its seat. */
const shipSchema = bodySchema.extend({
  status: z.enum(['flying', 'jumping', 'wrecked']),
  /** The tick at which a ship that is not flying may come back. */
  backAt: z.int(),
  home: z.object({ x: z.number(), y: z.number() }),
  angle: z.number(),
  turn: z.number(),
  thrust: z.boolean(),
  safeUntil: z.int(),
  /** Whether each key was down on the tick before, since only a fresh press counts. */
  heldFire: z.boolean(),
  heldSpecial: z.boolean(),
  jumps: z.int(),
  score: z.int(),
  lives: z.int(),
});
export type Ship = z.infer<typeof shipSchema>;

const saucerSchema = bodySchema.extend({
  small: z.boolean(),
  color: sceneColorSchema.optional(),
  firesAt: z.int(),
  turnsAt: z.int(),
});
export type Saucer = z.infer<typeof saucerSchema>;

/** A saucer's shot has no seat. */
const shotSchema = bodySchema.extend({ seat: z.int().optional(), endsAt: z.int() });
export type Shot = z.infer<typeof shotSchema>;

export const stateSchema = z.object({
  tuning: tuningSchema,
  luck: z.object({ rocks: streamSchema, saucers: streamSchema, ships: streamSchema }),
  /** Nothing reads it, but the state hash of every released record covers it. */
  apart: z.literal(true),
  tick: z.int(),
  wave: z.int(),
  waveAt: z.int(),
  /** Null until the field is clear. */
  nextWaveAt: z.int().nullable(),
  /** Ticks without a saucer, and how many saucers have come. */
  quietTicks: z.int(),
  saucersSent: z.int(),
  ships: z.array(shipSchema),
  rocks: z.array(bodySchema),
  saucers: z.array(saucerSchema),
  shots: z.array(shotSchema),
  events: eventsSchema(ASTEROIDS_EVENTS),
  nextId: z.int(),
});
export type AsteroidsState = z.infer<typeof stateSchema>;

export function flyingShips({ ships }: AsteroidsState): Ship[] {
  return ships.filter(({ status }) => status === 'flying');
}

/** Starts a stream for one arrival, so that it is the same in every match on this layout, however play has gone. */
export function restartStream({ luck }: AsteroidsState, kind: 'rocks' | 'saucers', name: string): void {
  luck[kind] = createStream(luck[kind].seed, `${kind}:${name}`);
}
