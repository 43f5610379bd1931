import {
  BODY_COLUMNS,
  bodySchema,
  defineSpec,
  EVENT_COLUMNS,
  fieldSchema,
  gameEventSchema,
  wordSchema,
  z,
} from 'fairground/game';
import { cavernMapSchema } from './map.ts';

export const CAVERN_CHOICES = ['random', 'daily'] as const;
export const MAX_DRAGONS = 4;
export const EGG_COUNT = 12;

/** `waiting` is an egg that is still there. `poisoned` is one that was eaten unripe. */
export const EGG_FATES = ['waiting', 'eaten', 'poisoned', 'hatched'] as const;

/**
 * `value` is the score after `eat`, and the life lost to `poison` or a `bite`. `screech` is the hatching of an egg that
 * nobody has found, and is always at (0, 0). `scorch` is a fireball's end against rock, or in the air.
 */
export const DRAGON_EVENTS = [
  'find',
  'ripen',
  'eat',
  'poison',
  'hatch',
  'screech',
  'bite',
  'fall',
  'fire',
  'smoke',
  'recharge',
  'slay',
  'scorch',
] as const;

const FACINGS = ['left', 'right'] as const;
export const facingSchema = z.enum(FACINGS);
export type Facing = z.infer<typeof facingSchema>;

const dragonSchema = bodySchema.extend({
  kind: z.literal('dragon'),
  seat: z.int(),
  facing: facingSchema,
  /** From this tick on it breathes fire, and before it smoke. */
  fireAt: z.int(),
  /** Nothing bites it before this tick. */
  safeUntil: z.int(),
});
export type DragonBody = z.infer<typeof dragonSchema>;

/** An egg's times and fate. It is ripe from tick `ripeAt`, and hatches on tick `hatchAt`. */
const eggStorySchema = z.object({ ripeAt: z.int(), hatchAt: z.int(), fate: z.enum(EGG_FATES) });

/** The place of an egg that has been found. It has the egg's id, and stays when the egg is gone. */
const nestSchema = eggStorySchema.extend({ id: z.int(), x: z.int(), y: z.int() });
export type Nest = z.infer<typeof nestSchema>;

const eggReportSchema = eggStorySchema.extend({
  /** Absent if the egg was never found. */
  nest: z.int().optional(),
  /** For an egg that was eaten, ripe or not. */
  meal: z.object({ tick: z.int(), seat: z.int() }).optional(),
});
export type EggReport = z.infer<typeof eggReportSchema>;

export const dragonSpec = defineSpec({
  id: 'dragon',
  title: 'Dragon Caverns',
  tagline: 'Twelve eggs in the dark. Not too soon, and not too late.',
  accent: '#ff8a3d',
  howToPlay: {
    aim: 'Find twelve eggs, and eat each while it is ripe: deep blue, with a red spot. A pale egg is poison, and one left too long hatches and hunts you. They ripen one after another, so the order matters.',
    controls: [
      { keys: ['↑', '←', '↓', '→'], does: 'Fly (or WASD, a gamepad, or the thumb stick)' },
      { keys: ['Space'], does: 'Breathe fire. It takes 3 seconds to come back.' },
      { keys: ['R'], does: 'Restart in the same cavern. In a random one, that is unranked.' },
      { keys: ['I'], does: 'Show or hide the instructions' },
      { keys: ['P', 'F', 'Q'], does: 'Pause, full screen, quit' },
    ],
  },
  options: z.strictObject({
    cavern: wordSchema(CAVERN_CHOICES).default('random'),
    seats: z.int().min(1).max(MAX_DRAGONS).default(1),
  }),
  action: z.strictObject({ type: z.literal('restart') }),
  view: fieldSchema.extend({
    /** Shared by all the dragons. */
    score: z.int(),
    eggsLeft: z.int(),
    /** By seat. */
    life: z.array(z.int()),
    entities: z.array(
      z.discriminatedUnion('kind', [
        dragonSchema,
        bodySchema.extend({ kind: z.literal('egg'), ripe: z.boolean() }),
        bodySchema.extend({ kind: z.enum(['hatchling', 'fireball', 'smoke']) }),
      ]),
    ),
    nests: z.array(nestSchema),
    /** A row of sectors for each id, from the top. Bit n of `sectors` is set once the nth from the left has been seen. */
    explored: z.array(z.object({ id: z.int(), sectors: z.int() })),
    events: z.array(gameEventSchema.extend({ kind: z.enum(DRAGON_EVENTS) })),
    /** Once the match is over: every egg, in the order of ripening. */
    report: z.array(eggReportSchema).optional(),
  }),
  stage: z.object({
    map: cavernMapSchema,
    /** In pixels: a sector's side, and how near a dragon must come to find an egg. */
    sector: z.number(),
    sight: z.number(),
    fullLife: z.int(),
    rechargeTicks: z.int(),
  }),
  boards: [
    { mode: 'daily', title: 'Daily cavern', rankedBy: 'Eggs, then time', coop: true },
    { mode: 'random', title: 'Random caverns', rankedBy: 'Eggs, then time, at the first try', coop: true },
  ],
  tournaments: { formats: ['score-attack'], fixed: { seats: 1 }, people: {}, bots: {} },
  rounds: [{ title: 'Dragon Caverns, a flight each', options: {} }],
  tables: {
    entities: {
      x: BODY_COLUMNS.x,
      y: BODY_COLUMNS.y,
      vx: BODY_COLUMNS.vx,
      vy: BODY_COLUMNS.vy,
      facing: { values: FACINGS },
      fireAt: { step: 1 },
      safeUntil: { step: 1 },
      kind: { values: ['dragon', 'egg', 'hatchling', 'fireball', 'smoke'] },
      radius: BODY_COLUMNS.radius,
      seat: { step: 1 },
      ripe: { values: [false, true] },
    },
    nests: {
      fate: { values: EGG_FATES },
      x: { step: 1 },
      y: { step: 1 },
      ripeAt: { step: 1 },
      hatchAt: { step: 1 },
    },
    explored: { sectors: { step: 1 } },
    events: { kind: { values: DRAGON_EVENTS }, ...EVENT_COLUMNS },
  },
});

export type DragonOptions = z.infer<typeof dragonSpec.options>;
export type DragonAction = z.infer<typeof dragonSpec.action>;
export type DragonView = z.infer<typeof dragonSpec.view>;
export type DragonStage = z.infer<typeof dragonSpec.stage>;
export type DragonSnapshot = z.infer<typeof dragonSpec.snapshot>;
