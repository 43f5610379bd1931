import { z } from 'zod';
import { TOURNAMENT_FORMATS } from '../game-spec.ts';
import { anyGameSchema } from '../catalog.ts';
import { jsonObjectSchema } from '../record.ts';
import { wordSchema } from '../text.ts';
import { NEW_CONTEST } from './contest.ts';
import { TOURNAMENT_PLAYERS } from './tournament.ts';

/** For the settings that an organiser leaves out. */
export const TOURNAMENT_DEFAULTS = {
  people: { breakSeconds: 10, showUpSeconds: 60, playSeconds: 120 },
  bots: { breakSeconds: 1, showUpSeconds: 20, playSeconds: 120 },
} as const;

/** The body of `POST /api/v1/tournaments`. `tournamentSettingsSchema` explains the settings. */
export const newTournamentSchema = z.strictObject({
  ...NEW_CONTEST,
  game: anyGameSchema,
  format: wordSchema(TOURNAMENT_FORMATS),
  players: wordSchema(TOURNAMENT_PLAYERS).default('people'),
  /** Only those that the game's `TournamentSpec` lists for these players. */
  options: jsonObjectSchema.default({}),
  advance: wordSchema(['auto', 'manual']).default('auto'),
  breakSeconds: z.int().min(0).max(3600).optional(),
  showUpSeconds: z.int().min(1).max(1800).optional(),
  playSeconds: z.int().min(1).max(1800).optional(),
});
export type NewTournament = z.input<typeof newTournamentSchema>;

/**
 * What the organiser can do, with `POST /api/v1/tournaments/ID/COMMAND`. `next` calls the next round once the current
 * one is over. `hurry` stops waiting: whoever is missing from a match of the current round forfeits it now.
 */
export const TOURNAMENT_COMMANDS = ['start', 'pause', 'resume', 'next', 'hurry', 'cancel'] as const;
export type TournamentCommand = (typeof TOURNAMENT_COMMANDS)[number];

/** The tables at `GET /api/v1/tournaments/ID/SHEET.csv`. */
export const TOURNAMENT_SHEETS = ['standings', 'matches'] as const;
export type TournamentSheet = (typeof TOURNAMENT_SHEETS)[number];
