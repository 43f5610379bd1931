// What tournaments, game nights and challenges have in common.
import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { visibilitySchema } from '../snapshot.ts';
import { cleanText, idSchema, isBlank } from '../text.ts';
import { groupRefSchema, pageQuerySchema } from './arcade.ts';

export const CONTEST_KINDS = ['tournament', 'night', 'challenge'] as const;
export type ContestKindName = (typeof CONTEST_KINDS)[number];

/** `open` takes entries. `paused` freezes the matches and every clock. The last two are final. */
export const TOURNAMENT_STATUSES = ['open', 'running', 'paused', 'finished', 'cancelled'] as const;
export type TournamentStatus = (typeof TOURNAMENT_STATUSES)[number];

export function hasEnded({ status }: { status: TournamentStatus }): boolean {
  return status === 'finished' || status === 'cancelled';
}

/** What the request that makes any contest may hold. */
export const NEW_CONTEST = {
  /** If it is blank or left out, one is made up. */
  title: z
    .string()
    .overwrite(cleanText)
    .overwrite((title) => (isBlank(title) ? '' : title))
    .refine(
      (title) => Array.from(title).length <= LIMITS.tournamentTitleLength,
      `A title can be up to ${LIMITS.tournamentTitleLength} characters long.`,
    )
    .default(''),
  visibility: visibilitySchema.default('public'),
  /** The id of a group that the caller is in or runs. Only its members, and their bots, can then enter. */
  group: idSchema.optional(),
};

/** What is shown of any contest. */
export const contestHeadSchema = z.object({
  id: z.string(),
  title: z.string(),
  visibility: visibilitySchema,
  status: z.enum(TOURNAMENT_STATUSES),
  organiser: z.object({ id: z.string(), name: z.string(), bot: z.boolean() }),
  /** Only its members, and their bots, can enter. */
  group: groupRefSchema.optional(),
  /** Those who have not withdrawn or been removed. */
  entrantCount: z.int(),
  /** The latest round to have begun, from 1. It is 0 before the start. */
  round: z.int(),
  createdAt: z.iso.datetime(),
  endedAt: z.iso.datetime().nullable(),
});
export type ContestHead = z.infer<typeof contestHeadSchema>;

/** A line in a list of contests of every kind. Its page is `/KINDs/ID`. */
export const contestSummarySchema = contestHeadSchema.extend({
  kind: z.enum(CONTEST_KINDS),
  /** A tournament's format, or else the kind. */
  format: z.string(),
  /** A night's first game. */
  game: z.string(),
  players: z.enum(['people', 'bots']),
  /** Once it has finished, if more than one took part. */
  winners: z.array(z.object({ playerId: z.string(), name: z.string() })),
});
export type ContestSummary = z.infer<typeof contestSummarySchema>;

export const contestPageSchema = z.object({
  contests: z.array(contestSummarySchema),
  nextCursor: z.string().nullable(),
});
export type ContestPage = z.infer<typeof contestPageSchema>;

/** The query of `GET /api/v1/contests` and of `GET /api/v1/tournaments`, which list the newest first. */
export const tournamentsQuerySchema = pageQuerySchema.extend({
  /** `live` is open, running or paused. `ended` is finished or cancelled. */
  show: z.enum(['all', 'live', 'ended']).default('all'),
  /** `mine` needs a token, and gives those that its player organises or has entered, and their groups', unlisted ones included. */
  whose: z.enum(['public', 'mine']).default('public'),
  /** In place of `whose`: all of this group's, unlisted ones included. It needs the token of a member or an organiser. */
  group: idSchema.optional(),
});
export type TournamentsQuery = z.infer<typeof tournamentsQuerySchema>;
