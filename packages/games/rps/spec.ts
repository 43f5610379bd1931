import { defineSpec, hashSchema, LIMITS, wordSchema, z } from 'fairground/game';

/** Each move beats the one before it. */
export const MOVES = ['rock', 'paper', 'scissors'] as const;
export type Move = (typeof MOVES)[number];

/** The houses that a bot meets in lockstep, from the easiest to beat. */
export const LADDER = ['habit', 'cycle', 'mirror', 'shifter', 'counter', 'expert'] as const;
export const OPPONENTS = ['random', ...LADDER, 'player', 'crowd'] as const;
export const HOUSE_SEAT = 1;
export const RANKED_THROWS = 50;
/** Even with three presses for each throw, this fits in a match's actions. */
const MAX_THROWS = 1500;
/** A crowd's rounds by default, and at most. */
export const CROWD_THROWS = { usual: 10, most: 100 };

export const moveSchema = wordSchema(MOVES);
/** The opponents that the text client can ask for, and those that a bot can. */
export const soleOpponentSchema = wordSchema(['random', 'expert', 'player']);
export const botOpponentSchema = wordSchema(['random', ...LADDER, 'player']);

const habitSchema = z.object({
  after: z.enum(['any', 'win', 'loss', 'draw', ...MOVES]),
  choices: z.array(
    z.object({ choice: z.enum([...MOVES, 'repeat', 'upgrade', 'downgrade']), count: z.int() }),
  ),
  text: z.string(),
});
export type Habit = z.infer<typeof habitSchema>;

export const rpsRoundSchema = z.object({
  /** By seat. Null for a player who let the turn timer run out. */
  moves: z.array(z.enum(MOVES).nullable()),
  winner: z.int().nullable(),
  /** Opens the commitment that was shown before this round. Null in a duel. */
  salt: z.string().nullable(),
});
export type RpsRound = z.infer<typeof rpsRoundSchema>;

export const rpsSpec = defineSpec({
  id: 'rps',
  title: 'Rock, Paper, Scissors',
  tagline: 'Duel a friend, or a house that learns your habits.',
  accent: '#ff7ab0',
  howToPlay: {
    aim: 'Rock blunts scissors, scissors cut paper, and paper wraps rock. Press any move twice to count in. Your third press is the throw.',
    controls: [
      { keys: ['R', 'P', 'S'], does: 'Rock, paper, scissors. Or press your board’s buttons.' },
      { keys: ['?'], does: 'Show this card' },
    ],
  },
  options: z
    .strictObject({
      opponent: wordSchema(OPPONENTS).default('random'),
      /** These apply to duels. */
      wins: z.int().min(1).max(1000).default(3),
      turnSeconds: z.int().min(1).max(600).default(30),
      /** A duel lasts exactly this many throws, whatever `wins` is, and can be drawn. So does a crowd's match. */
      throws: z.int().min(1).max(MAX_THROWS).optional(),
      /** For a crowd. By default, as many as there can be. */
      seats: z.int().min(2).max(LIMITS.partyPlayers).optional(),
    })
    .refine(({ opponent, seats }) => opponent === 'crowd' || seats === undefined, {
      path: ['seats'],
      error: 'is only for the opponent crowd',
    })
    .refine(({ opponent, throws = 0 }) => opponent !== 'crowd' || throws <= CROWD_THROWS.most, {
      path: ['throws'],
      error: `must be at most ${CROWD_THROWS.most} in a crowd`,
    }),
  action: z.object({ type: z.enum(['press', 'throw']), move: moveSchema }),
  drill: MOVES.map((move) => ({ type: 'throw', move })),
  view: z.object({
    rounds: z.int(),
    scores: z.array(z.int()),
    /** By seat: presses so far in this round, 0 to 2. */
    counts: z.array(z.int()),
    /** By seat: whether this round's throw is in. */
    thrown: z.array(z.boolean()),
    /** SHA-256 of `move:salt` for the house's next move. Null in a duel, and once the match is over. */
    commitment: hashSchema.nullable(),
    last: rpsRoundSchema.nullable(),
    /** The player's patterns, once a match against the expert is over. */
    habits: z.array(habitSchema).nullable(),
    /** In a crowd: what each move gained in the last round, and what a missed throw did. */
    gains: z.record(z.enum([...MOVES, 'missed']), z.int()).optional(),
  }),
  boards: [
    {
      mode: 'expert',
      title: 'Against the expert',
      rankedBy: `Net wins in the first ${RANKED_THROWS} throws`,
      coop: false,
    },
    { mode: 'duel', title: 'Duel ratings', rankedBy: 'Rating, from public duels', coop: false, rated: true },
  ],
  lockstep: { length: { turns: 100, lossPerTurn: 1 }, ladder: LADDER.map((opponent) => ({ opponent })) },
  rounds: [
    { title: 'RPS crowd', options: { opponent: 'crowd' }, party: true },
    { title: 'RPS duels', options: { opponent: 'player', turnSeconds: 10 } },
  ],
  tournaments: {
    formats: ['round-robin', 'knockout'],
    fixed: { opponent: 'player' },
    people: { wins: 3, turnSeconds: 30 },
    bots: { throws: 1000, turnSeconds: 5 },
    menus: {
      wins: ['First to', [1, 2, 3, 5, 10]],
      throws: ['Throws a match', [100, 300, 1000]],
      turnSeconds: ['Seconds a turn', [5, 10, 30, 60]],
    },
  },
});

export type RpsOptions = z.infer<typeof rpsSpec.options>;
export type RpsAction = z.infer<typeof rpsSpec.action>;
export type RpsView = z.infer<typeof rpsSpec.view>;
export type RpsSnapshot = z.infer<typeof rpsSpec.snapshot>;
