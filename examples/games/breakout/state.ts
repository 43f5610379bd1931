import { bodySchema, eventsSchema, streamSchema, z } from 'fairground/game';
import { POWERS } from './constants.ts';

export const EVENTS = [
  'launch',
  'return',
  'bounce',
  'crack',
  'break',
  'blast',
  'shoot',
  'power',
  'miss',
  'level',
  'clear',
] as const;

/** Its `radius` is half its thickness. */
const paddleSchema = bodySchema.extend({ kind: z.literal('paddle'), seat: z.int(), halfWidth: z.number() });
/** A held ball rests on its paddle until it is launched. */
const ballSchema = bodySchema.extend({ kind: z.literal('ball'), seat: z.int(), held: z.boolean() });
const shotSchema = bodySchema.extend({ kind: z.literal('shot'), seat: z.int() });
const capsuleSchema = bodySchema.extend({ kind: z.literal('capsule'), power: z.enum(POWERS) });
export const entitySchema = z.union([paddleSchema, ballSchema, shotSchema, capsuleSchema]);

/** The tick at which each power ends. */
export const powersSchema = z.object({ wide: z.int(), slow: z.int(), laser: z.int() });
export const statusSchema = z.enum(['intro', 'playing', 'cleared']);

const trackedBallSchema = ballSchema.extend({
  /** Bricks broken since it left the paddle. */
  chain: z.int(),
  /** When it last touched its paddle or damaged a brick. */
  touchTick: z.int(),
});

const playerSchema = z.object({
  paddle: paddleSchema,
  balls: z.array(trackedBallSchema),
  score: z.int(),
  lives: z.int(),
  hasForfeited: z.boolean(),
  powers: powersSchema,
  /** Paddle hits since the serve. Each makes the ball faster. */
  returns: z.int(),
  nextShotTick: z.int(),
});

export const stateSchema = z.object({
  tick: z.int(),
  nextId: z.int(),
  layoutSeed: z.string(),
  nudges: streamSchema,
  /** From 1. */
  level: z.int(),
  status: statusSchema,
  statusTick: z.int(),
  bricks: z.string(),
  /** When a brick was last damaged. */
  damageTick: z.int(),
  /** Where each of HIDDEN_POWERS is. */
  powerCells: z.array(z.int()),
  players: z.array(playerSchema),
  capsules: z.array(capsuleSchema),
  shots: z.array(shotSchema),
  events: eventsSchema(EVENTS),
});

export type State = z.infer<typeof stateSchema>;
export type Player = z.infer<typeof playerSchema>;
export type Paddle = z.infer<typeof paddleSchema>;
export type Ball = z.infer<typeof trackedBallSchema>;
export type Entity = z.infer<typeof entitySchema>;
