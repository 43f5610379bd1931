import { jsonObjectSchema, nightSchema } from '@fairground/protocol';
import { z } from 'zod';
import type { ContestMatch, ContestState } from '../contests/state.ts';

const plannedRoundSchema = z.object({
  game: z.string(),
  options: jsonObjectSchema,
  /** Null where the rules end the match. */
  seconds: z.int().nullable(),
  /** What its rules said when the night was made. */
  party: z.boolean(),
  realtime: z.boolean(),
  capacity: z.int(),
  minPlayers: z.int(),
  skipped: z.boolean().optional(),
  /** The host has added it as a repeat of the one before. */
  isRepeat: z.boolean().optional(),
});
export type PlannedRound = z.infer<typeof plannedRoundSchema>;

export const nightFieldsSchema = z.object({
  format: z.literal('night'),
  settings: nightSchema.shape.settings.extend({ rounds: z.array(plannedRoundSchema) }),
});
export type NightFields = z.infer<typeof nightFieldsSchema>;
export type NightState = ContestState<NightFields>;

export function matchesOf({ matches }: NightState, round: number): ContestMatch[] {
  return matches.filter((match) => match.round === round);
}

/** Puts another round like the current one next in the list. */
export function insertRepeat({ settings: { rounds }, round }: NightState): void {
  const current = rounds[round - 1];
  if (current) rounds.splice(round, 0, { ...current, skipped: false, isRepeat: true });
}

/** The current round counts for nothing, and its rooms are told to stop. */
export function dropRound(state: NightState): void {
  const current = state.settings.rounds[state.round - 1];
  if (current) current.skipped = true;
  for (const match of matchesOf(state, state.round))
    match.verdict ??= { scores: [], winner: null, forfeited: [] };
}
