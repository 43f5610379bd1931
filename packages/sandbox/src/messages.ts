// What the server and a package's rules say to each other. Each call carries the whole state, so a sandbox keeps none.
// Packages hold their own copy of the guest's side, so any change here needs a new GAME_API.
import type { HeldKeys, Setup, Stream } from '@fairground/engine';
import { jsonObjectSchema, LIMITS, type Action, type JsonObject } from '@fairground/protocol';
import { z } from 'zod';

export type Change =
  | { type: 'setup'; setup: Setup<JsonObject, JsonObject> }
  /** Changes nothing. */
  | { type: 'read' }
  | { type: 'act'; seat: number; action: Action }
  | { type: 'tick'; keys: HeldKeys; ticks: number }
  | { type: 'leave'; seat: number }
  | { type: 'expire' };

export type Question =
  | { type: 'describe' }
  | { type: 'house'; stream: Stream }
  | { type: 'rank'; restarted: boolean }
  | { type: 'finalView' };

export interface Context {
  options: JsonObject;
  players: number;
  /** The key of the stage that the server has. */
  stageKey?: string | number;
  /** Asks for slower checks that the rules keep to their side of the contract. */
  strict: boolean;
}

export type Request = Context & (Change | Question);

const seat = z.int().min(0).max(LIMITS.gameSeats);
const seats = z.array(seat).max(LIMITS.gameSeats + 1);
/** It must fit a database's integer. */
const score = z.int('must be a whole number').min(-2e9).max(2e9);
const scores = z.array(score).max(LIMITS.gameSeats + 1);
const capacity = z.int().min(1).max(LIMITS.gameSeats);

/** All that a room may ask about a state. */
const factsSchema = z.object({
  isFinished: z.boolean(),
  scoreboard: z.object({ scores, winner: seat.nullable() }),
  out: seats,
  toMove: seats.optional(),
  turn: z
    .object({
      key: z.number(),
      seconds: z
        .number()
        .min(1)
        .max(LIMITS.matchMs / 1000),
      seats,
    })
    .optional(),
  deaths: z.array(z.object({ tick: z.int(), seat: seat.optional() })).max(100),
  view: z.unknown().optional(),
  privateView: z.array(z.unknown()).optional(),
  stageKey: z.union([z.string(), z.number()]).optional(),
  /** Only if its key has changed. */
  stage: z.unknown().optional(),
});
export type Facts = z.infer<typeof factsSchema>;

/** The first line of the answer to a change. The second is the new state, unless the change was refused. */
export const changedSchema = factsSchema.extend({
  ticks: z.int().min(1).optional(),
  shown: jsonObjectSchema.optional(),
});
export type Changed = z.infer<typeof changedSchema>;

export const refusedSchema = z.object({
  refusal: z.object({
    code: z.enum(['invalid_action', 'not_your_turn', 'wrong_phase']).catch('invalid_action'),
    message: z.string(),
  }),
});

export const ANSWERS = {
  describe: z.object({
    seating: z
      .object({ capacity, minPlayers: capacity, house: z.string().min(1).max(LIMITS.nameLength).optional() })
      .refine(
        (seating) => seating.minPlayers <= seating.capacity,
        'minPlayers must not be more than capacity',
      ),
    isRated: z.boolean(),
    againstHouse: jsonObjectSchema.optional(),
  }),
  house: z.object({ action: jsonObjectSchema.optional() }),
  rank: z.object({
    rank: z.object({ mode: z.string(), scores, timeMs: score.min(0).optional() }).optional(),
    ratedMode: z.string().optional(),
  }),
  finalView: z.object({ view: z.unknown().optional() }),
} satisfies Record<Question['type'], z.ZodType>;
export type Answer<Type extends Question['type']> = z.infer<(typeof ANSWERS)[Type]>;
