import { streamSchema, z } from 'fairground/game';
import { SEA_SIZE, SHIP_LENGTHS } from './sea.ts';

const coordinate = z
  .int()
  .min(0)
  .max(SEA_SIZE - 1);
const shipNumber = z
  .int()
  .min(0)
  .max(SHIP_LENGTHS.length - 1);
const cell = { x: coordinate, y: coordinate };

const shipSchema = z.object({ ...cell, length: z.int(), across: z.boolean() });
const shotSchema = z.object({ ...cell, result: z.enum(['miss', 'hit', 'sunk']) });
const shownShipSchema = shipSchema.extend({ ship: shipNumber, sunk: z.boolean() });

export const actionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('shuffle') }),
  z.object({ type: z.literal('move'), ship: shipNumber, ...cell, across: z.boolean() }),
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('fire'), ...cell }),
]);

const publicSeaSchema = z.object({
  ready: z.boolean(),
  // The shots that have landed in this sea, oldest first.
  shots: z.array(shotSchema),
  // Only the sunk ones, until the match is over.
  ships: z.array(shownShipSchema),
});

export const viewSchema = z.object({ placing: z.boolean(), seas: z.array(publicSeaSchema) });
export const privateSchema = z.object({ fleet: z.array(shipSchema) });

const seaSchema = z.object({
  ready: z.boolean(),
  shots: z.array(shotSchema),
  fleet: z.array(shipSchema),
  // Each seat has its own, so that one player's shuffles tell nothing of the other's.
  shuffles: streamSchema,
});

export const stateSchema = z.object({
  seas: z.array(seaSchema),
  timed: z.boolean(),
  timeoutShots: streamSchema,
});

export type GameAction = z.infer<typeof actionSchema>;
export type Shot = z.infer<typeof shotSchema>;
export type ShownShip = z.infer<typeof shownShipSchema>;
export type PublicSea = z.infer<typeof publicSeaSchema>;
export type Sea = z.infer<typeof seaSchema>;
export type State = z.infer<typeof stateSchema>;
