import {
  BODY_COLUMNS,
  bodySchema,
  defineSpec,
  EVENT_COLUMNS,
  fieldSchema,
  gameEventSchema,
  wallSchema,
  wordSchema,
  z,
} from 'fairground/game';

export const DISK_MODES = ['arcade', 'classic'] as const;
export const MAX_DISK_SHIPS = 4;

/** `value` is the streak for a goal, the speed (px/s) of a bounce, the lives left after a crash, or the new level. */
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
});
export type DiskShip = z.infer<typeof shipSchema>;

export const diskPieceSchema = bodySchema.extend({ kind: z.enum(['goal', 'hazard']) });
export type DiskPiece = z.infer<typeof diskPieceSchema>;

export const disksSpec = defineSpec({
  id: 'disks',
  title: 'Disk Game',
  options: z.strictObject({
    mode: wordSchema(DISK_MODES).default('arcade'),
    seats: z.int().min(1).max(MAX_DISK_SHIPS).default(1),
  }),
  view: fieldSchema.extend({
    level: z.int(),
    /** Both by seat. */
    scores: z.array(z.int()),
    lives: z.array(z.int()),
    entities: z.array(z.discriminatedUnion('kind', [shipSchema, diskPieceSchema])),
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
    formats: ['score-attack'],
    fixed: { seats: 1 },
    people: { mode: 'arcade' },
    bots: { mode: 'arcade' },
    menus: { mode: ['Mode', DISK_MODES] },
  },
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
