import { z } from 'zod';
import { pageQuerySchema, playerSchema } from './arcade.ts';
import { jsonObjectSchema, resultSchema } from '../record.ts';
import { contestSummarySchema } from './contest.ts';
import { playedSeatSchema } from './replay.ts';
import { idSchema, wordSchema } from '../text.ts';

export const PERIODS = ['day', 'week', 'all'] as const;
export type Period = (typeof PERIODS)[number];

export const leaderboardQuerySchema = pageQuerySchema.extend({
  mode: idSchema.optional().describe("By default, the game's first"),
  team: wordSchema(['solo', 'coop']).default('solo'),
  players: wordSchema(['people', 'bots']).default('people'),
  period: wordSchema(PERIODS).default('all').describe('Today, this week (from Monday) or all time'),
  around: idSchema.optional().describe("A player's id, whose entry goes in the middle of the page"),
  group: idSchema
    .optional()
    .describe("Only this group's members, and their bots. It needs the token of a member or an organiser."),
});
export type LeaderboardQuery = z.infer<typeof leaderboardQuerySchema>;

/** A rating is provisional until it rests on this many duels, and on this many proven opponents. */
export const PROVISIONAL_DUELS = 5;
/** A player is also proven by having met this many. */
export const PROVEN_OPPONENTS = 3;
/** The most that an established rating can owe to one opponent. */
export const MAX_GAIN_PER_OPPONENT = 250;

const entrySchema = z.object({
  rank: z.int(),
  playerId: z.string(),
  name: z.string(),
  bot: z.boolean().default(false),
  score: z.number(),
  /** On a board where the quicker of two equal scores wins. */
  timeMs: z.int().nullable(),
  matchId: z.string(),
  endedAt: z.iso.datetime(),
  /** The server has re-run the match's log, and got this score. */
  verified: z.boolean(),
  /** On a rated board, where `score` is the rating and `matchId` the last duel. */
  rating: z
    .object({ deviation: z.int(), provisional: z.boolean(), wins: z.int(), draws: z.int(), losses: z.int() })
    .optional(),
});
export type LeaderboardEntry = z.infer<typeof entrySchema>;

export const leaderboardSchema = z.object({
  entries: z.array(entrySchema),
  nextCursor: z.string().nullable(),
});
export type Leaderboard = z.infer<typeof leaderboardSchema>;

const placingSchema = entrySchema.extend({
  game: z.string(),
  mode: z.string(),
  team: z.enum(['solo', 'coop']),
});

export const profileSchema = z.object({
  player: playerSchema,
  /** Of all time, one for each board that the player is on. */
  bests: z.array(placingSchema),
  ratings: z.array(placingSchema).default([]),
  /** The latest public tournaments and game nights that the player won. */
  wins: z.array(contestSummarySchema).default([]),
});
export type Profile = z.infer<typeof profileSchema>;

const ratingChangeSchema = z.object({
  matchId: z.string(),
  seat: z.int(),
  before: z.int(),
  after: z.int(),
  provisional: z.boolean(),
});
export type RatingChange = z.infer<typeof ratingChangeSchema>;

export const ratingChangesSchema = z.object({ changes: z.array(ratingChangeSchema) });

export const historySchema = z.object({
  matches: z.array(
    z.object({
      matchId: z.string(),
      game: z.string(),
      options: jsonObjectSchema,
      seat: z.int(),
      seats: z.array(playedSeatSchema),
      result: resultSchema,
      endedAt: z.iso.datetime(),
      hasReplay: z.boolean(),
      ratingChange: ratingChangeSchema.optional(),
    }),
  ),
  nextCursor: z.string().nullable(),
});
export type History = z.infer<typeof historySchema>;
