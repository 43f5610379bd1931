import { z } from 'zod';
import { TOURNAMENT_FORMATS, type TournamentFormat } from '../game-spec.ts';
import { anyGameSchema } from '../catalog.ts';
import { pageQuerySchema } from './arcade.ts';
import { LIMITS } from '../limits.ts';
import { jsonObjectSchema } from '../record.ts';
import { visibilitySchema } from '../snapshot.ts';
import { cleanText, idSchema, isBlank, wordSchema } from '../text.ts';
import { TOURNAMENT_PLAYERS } from './tournament.ts';

export const FORMAT_TITLES: Record<TournamentFormat, string> = {
  'round-robin': 'Round robin',
  knockout: 'Knockout',
  'score-attack': 'Score attack',
};

/** For the settings that an organiser leaves out. */
export const TOURNAMENT_DEFAULTS = {
  people: { breakSeconds: 10, showUpSeconds: 60, playSeconds: 120 },
  bots: { breakSeconds: 1, showUpSeconds: 20, playSeconds: 120 },
} as const;

/** The body of `POST /api/v1/tournaments`. `tournamentSettingsSchema` explains the settings. */
export const newTournamentSchema = z.strictObject({
  /** If it is blank or left out, the game and the format. */
  title: z
    .string()
    .overwrite(cleanText)
    .overwrite((title) => (isBlank(title) ? '' : title))
    .refine(
      (title) => Array.from(title).length <= LIMITS.tournamentTitleLength,
      `A title can be up to ${LIMITS.tournamentTitleLength} characters long.`,
    )
    .default(''),
  game: anyGameSchema,
  format: wordSchema(TOURNAMENT_FORMATS),
  players: wordSchema(TOURNAMENT_PLAYERS).default('people'),
  visibility: visibilitySchema.default('public'),
  /** The id of a group that the caller is in or runs. Only its members, and their bots, can then enter. */
  group: idSchema.optional(),
  /** Only those that the game's `TournamentSpec` lists for these players. */
  options: jsonObjectSchema.default({}),
  advance: wordSchema(['auto', 'manual']).default('auto'),
  breakSeconds: z.int().min(0).max(3600).optional(),
  showUpSeconds: z.int().min(1).max(1800).optional(),
  playSeconds: z.int().min(1).max(1800).optional(),
});
export type NewTournament = z.input<typeof newTournamentSchema>;

/** The query of `GET /api/v1/tournaments`, which lists the newest first. */
export const tournamentsQuerySchema = pageQuerySchema.extend({
  /** `live` is open, running or paused. `ended` is finished or cancelled. */
  show: z.enum(['all', 'live', 'ended']).default('all'),
  /** `mine` needs a token, and gives those that its player organises or has entered, unlisted ones included. */
  whose: z.enum(['public', 'mine']).default('public'),
  /** In place of `whose`: all of this group's, unlisted ones included. It needs the token of a member or an organiser. */
  group: idSchema.optional(),
});
export type TournamentsQuery = z.infer<typeof tournamentsQuerySchema>;

/**
 * What the organiser can do, with `POST /api/v1/tournaments/ID/COMMAND`. `next` calls the next round once the current
 * one is over. `hurry` stops waiting: whoever is missing from a match of the current round forfeits it now.
 */
export const TOURNAMENT_COMMANDS = ['start', 'pause', 'resume', 'next', 'hurry', 'cancel'] as const;
export type TournamentCommand = (typeof TOURNAMENT_COMMANDS)[number];

/** The tables at `GET /api/v1/tournaments/ID/SHEET.csv`. */
export const TOURNAMENT_SHEETS = ['standings', 'matches'] as const;
export type TournamentSheet = (typeof TOURNAMENT_SHEETS)[number];
