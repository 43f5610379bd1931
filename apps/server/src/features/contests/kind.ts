import type { ContestKindName, ErrorCode, Player, Reply } from '@fairground/protocol';
import type { z } from 'zod';
import type { Cell } from '../../common/csv.ts';
import type { NewRoom } from '../../rooms/matchmaking.ts';
import type { ContestMatch, ContestState, OwnFields } from './state.ts';

/** What any contest shows of its entrants. */
export interface Standings {
  entrants: { playerId: string; rank: number | null; points: number }[];
}

export type RoomPlan = Pick<NewRoom, 'game' | 'options' | 'members' | 'fixture'>;

/** What the store needs of a kind of contest. */
export interface StoredKind<Own extends OwnFields, View extends Standings> {
  name: ContestKindName;
  /** The values of `format` that are this kind's. */
  formats: readonly string[];
  ownSchema: z.ZodType<Own>;
  notFound: ErrorCode;
  /** Does all that follows from a live contest's results and its players. Doing it again changes nothing. */
  advance(state: ContestState<Own>, now: number): void;
  describe(state: ContestState<Own>): View;
}

/** A kind that is played in rounds, in rooms. The scheduler, the feeds and the routes are shared. */
export interface ContestKind<Own extends OwnFields, View extends Standings> extends StoredKind<Own, View> {
  enter(state: ContestState<Own>, player: Player): Reply;
  /** An entrant withdraws, or the organiser removes one. */
  takeOut(state: ContestState<Own>, caller: Player, playerId: string): Reply;
  /** The longest that a break can be. */
  breakMs(state: ContestState<Own>): number;
  /** Gives the function that says what room each undecided match needs. */
  planRooms(state: ContestState<Own>): (match: ContestMatch) => RoomPlan;
  /** The game of the current round cannot be played, because its rules keep failing. */
  abandonRound(state: ContestState<Own>, now: number): void;
  /** Its CSV files, by name. */
  sheets: Record<string, (view: View) => Cell[][]>;
  fileName(view: View, sheet: string): string;
}
