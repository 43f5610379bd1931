import {
  BODY_COLUMNS,
  bodySchema,
  defineSpec,
  EVENT_COLUMNS,
  fieldSchema,
  gameEventSchema,
  idSchema,
  z,
} from 'fairground/game';
import { SCENE_COLORS } from './scene/ranges.ts';
import { sceneColorSchema, sceneLayoutSchema } from './scene/schema.ts';

export const MAX_ASTEROIDS_SHIPS = 4;

/** `value` is the radius of a broken rock, the points for a saucer, the ships left after a crash, or the new wave. */
export const ASTEROIDS_EVENTS = ['rock', 'saucer', 'crash', 'jump', 'arrive', 'extra', 'wave'] as const;

const shipSchema = bodySchema.extend({
  kind: z.literal('ship'),
  seat: z.int(),
  /** Radians clockwise from the x axis, from 0 up to 2π, and radians a second. */
  angle: z.number(),
  turn: z.number(),
  thrust: z.boolean(),
  /** Nothing can hit it before this tick. */
  safeUntil: z.int(),
});

const entitySchema = z.discriminatedUnion('kind', [
  shipSchema,
  bodySchema.extend({ kind: z.literal('rock') }),
  /** Only a scene's saucers have a colour. */
  bodySchema.extend({ kind: z.literal('saucer'), small: z.boolean(), color: sceneColorSchema.optional() }),
  /** A saucer's shot has no seat. */
  bodySchema.extend({ kind: z.literal('shot'), seat: z.int().optional() }),
]);
export type AsteroidsEntity<Kind = string> = z.infer<typeof entitySchema> & { kind: Kind };

/** All but ships move at whole speeds, so that a row is sent only when it appears, turns or crosses an edge. */
const SPEED_COLUMN = { step: 1, tolerance: 4 };

/** A ship's turn is a whole number of the steps below, so it too is predicted exactly. */
const DEGREE = Math.PI / 180;

export const asteroidsSpec = defineSpec({
  id: 'asteroids',
  title: 'Asteroids',
  options: z.strictObject({
    seats: z.int().min(1).max(MAX_ASTEROIDS_SHIPS).default(1),
    /** A stored scene to start from. Such a match is unranked. */
    sceneId: idSchema.optional(),
    scene: sceneLayoutSchema.optional(),
  }),
  storedOptions: { scene: 'sceneId' },
  view: fieldSchema.extend({
    wave: z.int(),
    /** The tick at which this wave came. */
    waveAt: z.int(),
    /** Both by seat. `lives` counts the ship in play. */
    scores: z.array(z.int()),
    lives: z.array(z.int()),
    entities: z.array(entitySchema),
    events: z.array(gameEventSchema.extend({ kind: z.enum(ASTEROIDS_EVENTS) })),
  }),
  boards: [{ mode: 'waves', title: 'Waves', rankedBy: 'Score', coop: true }],
  tournaments: { formats: ['score-attack'], fixed: { seats: 1 }, people: {}, bots: {} },
  tables: {
    entities: {
      x: BODY_COLUMNS.x,
      y: BODY_COLUMNS.y,
      vx: SPEED_COLUMN,
      vy: SPEED_COLUMN,
      angle: { step: 0.4 * DEGREE, rate: 'turn' },
      turn: { step: 12 * DEGREE },
      thrust: { values: [false, true] },
      kind: { values: ['ship', 'rock', 'saucer', 'shot'] },
      radius: { step: 1 },
      seat: { step: 1 },
      safeUntil: { step: 1 },
      small: { values: [false, true] },
      color: { values: SCENE_COLORS },
    },
    events: { kind: { values: ASTEROIDS_EVENTS }, ...EVENT_COLUMNS },
  },
});

export type AsteroidsOptions = z.infer<typeof asteroidsSpec.options>;
export type AsteroidsView = z.infer<typeof asteroidsSpec.view>;
export type AsteroidsSnapshot = z.infer<typeof asteroidsSpec.snapshot>;
