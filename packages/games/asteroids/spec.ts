import {
  arenaSecondsSchema,
  BODY_COLUMNS,
  bodySchema,
  defineSpec,
  EVENT_COLUMNS,
  fieldSchema,
  gameEventSchema,
  idSchema,
  LIMITS,
  RIVAL_OPTIONS,
  wordSchema,
  z,
} from 'fairground/game';
import { SCENE_COLORS } from './scene/ranges.ts';
import { sceneColorSchema, sceneLayoutSchema } from './scene/schema.ts';

export const MAX_ASTEROIDS_SHIPS = 4;
export const ASTEROIDS_ARENA_SECONDS = 120;

/**
 * `value` is the radius of a broken rock, the points for a saucer, the ships left after a crash, or the new wave. In an
 * arena, `extra` is the points for hitting a ship.
 */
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
  /** In an arena: it is a wreck before this tick, and its player is making it flash. */
  stunnedUntil: z.int().optional(),
  flash: z.boolean().optional(),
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

const SCENE_OPTIONS = ['sceneId', 'scene'] as const;
const ARENA_OPTIONS = ['rivals', 'strength', 'seconds'] as const;

export const asteroidsSpec = defineSpec({
  id: 'asteroids',
  title: 'Asteroids',
  tagline: 'Big rocks make small rocks. Small rocks make trouble.',
  accent: '#7dffc0',
  howToPlay: {
    aim: 'Shoot every rock, and the saucers before they shoot you. Rocks split, and smaller ones score more. What leaves by one edge comes back by the other. Every 10,000 points earn a ship.',
    controls: [
      { keys: ['←', '→'], does: 'Turn (or A and D, a gamepad, or the touch buttons)' },
      { keys: ['↑'], does: 'Thrust (or W)' },
      { keys: ['Space'], does: 'Fire, one shot a press' },
      { keys: ['Shift'], does: 'Hyperspace, on a tap. Each jump is riskier than the last.' },
      { keys: ['P', 'F', 'Q'], does: 'Pause, full screen, quit' },
    ],
  },
  options: z
    .strictObject({
      /** `waves` by default. */
      mode: wordSchema(['waves', 'arena']).optional(),
      seats: z.int().min(1).max(LIMITS.arenaShips).default(1),
      /** A stored scene to start from. Such a match is unranked. */
      sceneId: idSchema.optional(),
      scene: sceneLayoutSchema.optional(),
      ...RIVAL_OPTIONS,
      seconds: arenaSecondsSchema,
    })
    .superRefine((options, context) => {
      const isArena = options.mode === 'arena';
      const refuse = (name: string, message: string): void =>
        context.addIssue({ code: 'custom', path: [name], message });
      if (!isArena && options.seats > MAX_ASTEROIDS_SHIPS)
        refuse('seats', `must be at most ${MAX_ASTEROIDS_SHIPS}, unless the mode is arena`);
      for (const name of isArena ? SCENE_OPTIONS : ARENA_OPTIONS)
        if (options[name] !== undefined) refuse(name, `is ${isArena ? 'not' : 'only'} for the mode arena`);
    }),
  storedOptions: { scene: 'sceneId' },
  view: fieldSchema.extend({
    wave: z.int(),
    /** The tick at which this wave came. */
    waveAt: z.int(),
    /** The tick at which an arena's match ends. */
    endTick: z.int().optional(),
    /** Both by seat. `lives` counts the ship in play. */
    scores: z.array(z.int()),
    lives: z.array(z.int()),
    entities: z.array(entitySchema),
    events: z.array(gameEventSchema.extend({ kind: z.enum(ASTEROIDS_EVENTS) })),
  }),
  boards: [{ mode: 'waves', title: 'Waves', rankedBy: 'Score', coop: true }],
  tournaments: { formats: ['score-attack'], fixed: { seats: 1 }, people: {}, bots: {} },
  rounds: [
    { title: 'Asteroids arena', options: { mode: 'arena', seats: LIMITS.arenaShips }, party: true },
    { title: 'Asteroids, a run each', options: {} },
  ],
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
