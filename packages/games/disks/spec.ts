import {
  arenaSecondsSchema,
  BODY_COLUMNS,
  bodySchema,
  defineSpec,
  EVENT_COLUMNS,
  fieldSchema,
  gameEventSchema,
  LIMITS,
  RIVAL_OPTIONS,
  wallSchema,
  wordSchema,
  z,
} from 'fairground/game';

export const DISK_MODES = ['arcade', 'classic'] as const;
export const MAX_DISK_SHIPS = 4;
/** An arena's length by default, and its last stretch, in which points count double. */
export const DISK_ARENA_SECONDS = { whole: 90, double: 15 };

/**
 * `value` is the streak for a goal, the speed (px/s) of a bounce, the lives left after a crash, or the new level. In
 * an arena it is the points that were taken or spilled, a `charge` is a dash, and `level` begins the double points.
 */
export const DISK_EVENTS = ['goal', 'bounce', 'bump', 'crash', 'charge', 'smash', 'level'] as const;

const shipSchema = bodySchema.extend({
  kind: z.literal('ship'),
  seat: z.int(),
  /** The way that its keys push it: -1, 0 or 1. */
  pushX: z.int(),
  pushY: z.int(),
  /** Goals taken in quick succession, and the tick at which that count is lost. */
  streak: z.int(),
  streakUntil: z.int(),
  /** Before these ticks, it passes through hazards, or smashes them. */
  safeUntil: z.int(),
  chargedUntil: z.int(),
  /** In an arena: it cannot steer before this tick, it can dash from that one, and its player is making it flash. */
  stunnedUntil: z.int().optional(),
  dashAt: z.int().optional(),
  flash: z.boolean().optional(),
});
export type DiskShip = z.infer<typeof shipSchema>;

export const diskPieceSchema = bodySchema.extend({ kind: z.enum(['goal', 'hazard']) });
export type DiskPiece = z.infer<typeof diskPieceSchema>;

/** In an arena, a goal that a ship has spilled has the points that it holds. */
const pieceSchema = diskPieceSchema.extend({ spilled: z.int().optional() });

export const disksSpec = defineSpec({
  id: 'disks',
  title: 'Disk Game',
  tagline: 'Grab the green. Dodge the red. There are no brakes.',
  accent: '#4fd8ff',
  howToPlay: {
    aim: 'Fly into the round green goals, and keep off the red hazards. Your ship glides, so push the other way to stop. In arcade, five quick goals let you smash hazards for a moment.',
    controls: [
      { keys: ['↑', '←', '↓', '→'], does: 'Push the ship (or WASD, a gamepad, or the thumb stick)' },
      { keys: ['P'], does: 'Pause, when you play alone' },
      { keys: ['F'], does: 'Full screen' },
      { keys: ['Q'], does: 'Quit' },
    ],
  },
  options: z
    .strictObject({
      mode: wordSchema([...DISK_MODES, 'arena']).default('arcade'),
      seats: z.int().min(1).max(LIMITS.arenaShips).default(1),
      ...RIVAL_OPTIONS,
      seconds: arenaSecondsSchema,
    })
    .refine(({ mode, seats }) => mode === 'arena' || seats <= MAX_DISK_SHIPS, {
      path: ['seats'],
      error: `must be at most ${MAX_DISK_SHIPS}, unless the mode is arena`,
    })
    .refine(({ mode, seconds }) => mode === 'arena' || seconds === undefined, {
      path: ['seconds'],
      error: 'is only for the mode arena',
    }),
  view: fieldSchema.extend({
    level: z.int(),
    /** The tick at which an arena's match ends. */
    endTick: z.int().optional(),
    /** Both by seat. */
    scores: z.array(z.int()),
    lives: z.array(z.int()),
    entities: z.array(z.discriminatedUnion('kind', [shipSchema, pieceSchema])),
    events: z.array(gameEventSchema.extend({ kind: z.enum(DISK_EVENTS) })),
  }),
  stage: z.object({
    walls: z.array(wallSchema),
    /** The streak that charges a ship, and how long the next goal may take. Both 0 in classic. */
    streakGoals: z.int(),
    streakTicks: z.int(),
  }),
  boards: [
    { mode: 'arcade', title: 'Arcade', rankedBy: 'Score', coop: true },
    { mode: 'classic', title: 'Classic', rankedBy: 'Score', coop: true },
  ],
  tournaments: {
    formats: ['score-attack', 'round-robin', 'knockout'],
    fixed: { seats: 1 },
    duel: { seats: 2 },
    people: { mode: 'arcade' },
    bots: { mode: 'arcade' },
    menus: { mode: ['Mode', DISK_MODES] },
  },
  rounds: [
    { title: 'Disk arena', options: { mode: 'arena', seats: LIMITS.arenaShips }, party: true },
    { title: 'Disk races, in fours', options: { seats: MAX_DISK_SHIPS } },
    { title: 'Disk Game, a run each', options: {} },
  ],
  tables: {
    entities: {
      x: BODY_COLUMNS.x,
      y: BODY_COLUMNS.y,
      vx: BODY_COLUMNS.vx,
      vy: BODY_COLUMNS.vy,
      pushX: { step: 1 },
      pushY: { step: 1 },
      kind: { values: ['ship', 'goal', 'hazard'] },
      radius: BODY_COLUMNS.radius,
      seat: { step: 1 },
      streak: { step: 1 },
      streakUntil: { step: 1 },
      safeUntil: { step: 1 },
      chargedUntil: { step: 1 },
    },
    events: { kind: { values: DISK_EVENTS }, ...EVENT_COLUMNS },
  },
});

export type DisksOptions = z.infer<typeof disksSpec.options>;
export type DisksView = z.infer<typeof disksSpec.view>;
export type DisksStage = z.infer<typeof disksSpec.stage>;
export type DisksSnapshot = z.infer<typeof disksSpec.snapshot>;
