import { bodySchema, boxWalls, eventsSchema, streamSchema, wallSchema, z } from 'fairground/game';
import { DISK_EVENTS, diskPieceSchema } from '../spec.ts';
import { tuningSchema } from './tuning.ts';

export const WIDTH = 1024;
export const HEIGHT = 768;
export const BOX = boxWalls(0, 0, WIDTH, HEIGHT);

/** A ship's id is its seat. With no lives it is off the field. */
const shipSchema = bodySchema.extend({
  score: z.int(),
  lives: z.int(),
  pushX: z.int(),
  pushY: z.int(),
  streak: z.int(),
  streakUntil: z.int(),
  safeUntil: z.int(),
  chargedUntil: z.int(),
});
export type Ship = z.infer<typeof shipSchema>;

export const stateSchema = z.object({
  tuning: tuningSchema.shape.classic,
  places: streamSchema,
  /** Nothing reads it, but the state hash of every released record covers it. */
  apart: z.literal(true),
  tick: z.int(),
  level: z.int(),
  ships: z.array(shipSchema),
  pieces: z.array(diskPieceSchema),
  walls: z.array(wallSchema),
  events: eventsSchema(DISK_EVENTS),
  nextId: z.int(),
});
export type DisksState = z.infer<typeof stateSchema>;

export function flyingShips(state: DisksState): Ship[] {
  return state.ships.filter((ship) => ship.lives > 0);
}
