import { tournamentSummarySchema, type TournamentSummary } from '@fairground/protocol';
import type { ContestHeader, ContestState } from '../contests/state.ts';

export const tournamentFieldsSchema = tournamentSummarySchema.pick({ format: true, settings: true });
export type TournamentFields = Pick<TournamentSummary, 'format' | 'settings'>;

export type TournamentHeader = ContestHeader & TournamentFields;
/** The pairings, the bracket and the standings are worked out from it. */
export type TournamentState = ContestState<TournamentFields>;
