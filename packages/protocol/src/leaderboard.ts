import { z } from 'zod';
import { pageQuerySchema, playerSchema } from './http.ts';
import { jsonObjectSchema, resultSchema } from './record.ts';
import { playedSeatSchema } from './replay.ts';
import { idSchema, wordSchema } from './text.ts';

export const PERIODS = ['day', 'week', 'all'] as const;
export type Period = (typeof PERIODS)[number];

export const leaderboardQuerySchema = pageQuerySchema.extend({
  mode: idSchema.optional().describe("By default, the game's first"),
  team: wordSchema(['solo', 'coop']).default('solo'),
  players: wordSchema(['people', 'bots']).default('people'),
  period: wordSchema(PERIODS).default('all').describe('Today, this week (from Monday) or all time'),
  around: idSchema.optional().describe("A player's id, whose entry goes in the middle of the page"),
});
export type LeaderboardQuery = z.infer<typeof leaderboardQuerySchema>;

const entrySchema = z.object({
  rank: z.int(),
  playerId: z.string(),
  name: z.string(),
  score: z.number(),
  /** On a board where the quicker of two equal scores wins. */
  timeMs: z.int().nullable(),
  matchId: z.string(),
  endedAt: z.iso.datetime(),
  /** The server has re-run the match's log, and got this score. */
  verified: z.boolean(),
});
export type LeaderboardEntry = z.infer<typeof entrySchema>;

export const leaderboardSchema = z.object({
  entries: z.array(entrySchema),
  nextCursor: z.string().nullable(),
});
export type Leaderboard = z.infer<typeof leaderboardSchema>;

export const profileSchema = z.object({
  player: playerSchema,
  /** Of all time, one for each board that the player is on. */
  bests: z.array(entrySchema.extend({ game: z.string(), mode: z.string(), team: z.enum(['solo', 'coop']) })),
});
export type Profile = z.infer<typeof profileSchema>;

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
    }),
  ),
  nextCursor: z.string().nullable(),
});
export type History = z.infer<typeof historySchema>;
