import type { JsonObject } from '../../protocol/src/record.ts';
import type { Key } from '../../protocol/src/realtime.ts';
import type { Reply } from '../../protocol/src/reply.ts';
import type { Tables } from '../../protocol/src/frames/table.ts';
import type { z } from 'zod';
import type { Stream } from './rng.ts';

export interface Seating {
  /** Players that the room can seat, and players that a match needs. */
  capacity: number;
  minPlayers: number;
  /** The name of the house, if it takes the seat after the players'. */
  house?: string;
}

export interface Setup<Options, Tuning> {
  options: Options;
  tuning: Tuning;
  /** Secret until the match is over. */
  seed: string;
  /** Matches that share it share their layout. It is public once any of them is over. */
  layoutSeed: string;
  /** Seats 0 to `players - 1` are taken. The house is not counted. */
  players: number;
}

/** The keys that each seat holds during a tick. */
export type HeldKeys = readonly (readonly Key[])[];

/** `shown` is what the action tells the players, such as a draw. It is logged, and a record is checked against it. */
export type Outcome = Reply<{ shown?: JsonObject }>;

export interface Standing {
  scores: number[];
  winner: number | null;
}

/** A request to end this match and begin another, which happens once every player has asked. */
export interface NextMatchRequest {
  /** What to call the asker's seat from then on. */
  name?: string;
  keepLayout?: boolean;
}

/** A turn timer, which starts afresh when its key changes. */
export interface Turn {
  key: number;
  seconds: number;
  /** Those who have yet to move. */
  seats: number[];
}

/** A finished match's claim on one of its spec's boards. */
export interface Ranking {
  mode: string;
  /** By seat. */
  scores: number[];
  /** The lower wins between equal scores. */
  timeMs?: number;
}

/** A finished duel's claim on one of its spec's rated boards. */
export interface RatedDuel {
  mode: string;
  /** Null for a draw. */
  winner: number | null;
}

/** Gives the house's action when one is due. Its picks are logged, so it can change without a new rules version. */
export type House<State, Action> = (state: State, stream: Stream) => Action | undefined;

/**
 * A game: functions over plain JSON state. They change the state in place, use no clock and no randomness but the
 * seed's, and keep every number finite. A released version is never edited: add another.
 */
export interface Rules<Options, Tuning, State, Action, View, Stage> {
  spec: {
    id: string;
    options: z.ZodType<Options>;
    action: z.ZodType<Action>;
    view: z.ZodType<View>;
    stage: z.ZodType<Stage>;
    tables?: Tables;
  };
  version: number;
  /** A record carries its own values, so the schema must bound any that a re-run's time or memory depends on. */
  tuning: { schema: z.ZodType<Tuning>; current: NoInfer<Tuning> };
  state: z.ZodType<State>;

  seating(options: Options): Seating;
  setup(setup: Setup<Options, Tuning>): NoInfer<State>;
  /** A refusal must leave the state as it was. */
  act?(state: State, seat: number, action: Action): Outcome;
  /** Advances a sixtieth of a second. Having this makes the game real-time. */
  tick?(state: State, keys: HeldKeys): void;
  /** The player is gone for good. The room ends a match that has no players left. */
  leave?(state: State, seat: number): void;
  /** The seat has no lives left, so the others need not wait for its player. */
  isOut?(state: State, seat: number): boolean;
  /** Why an action is refused once the match is over, for a game that can say what to do next. */
  overMessage?: string;
  isFinished(state: State): boolean;
  standing(state: State): Standing;
  /** Undefined for an unranked match. `restarted` means that its players had already seen its layout. */
  rank?(state: State, match: { options: Options; restarted: boolean }): Ranking | undefined;
  /** Whether a match with these options is a duel that is long enough to rate. */
  isRated?(options: Options): boolean;
  /** The rated board on which this match's winner gains and its loser loses, if there is one. */
  ratedMode?(state: State): string | undefined;
  /** The deaths of the last few ticks, which a replay marks. */
  deaths?(state: State): { tick: number; seat?: number }[];

  /** Built field by field, and sharing no object with the state. `over` is also true when the room ended the match. */
  view(state: State, over: boolean): NoInfer<View>;
  /** What rarely changes. It is built and sent again only when its key changes. */
  stage?: { key(state: State): string | number; build(state: State): NoInfer<Stage> };

  turn?: { current(state: State): Turn | undefined; expire(state: State): void };
  /** Says which actions ask for the next match. The room handles those, at any time, and `act` never sees them. */
  nextMatch?(action: Action): NextMatchRequest | undefined;
  /** A layout seed that every match with these options shares on a day (YYYY-MM-DD), such as a daily level's. */
  sharedLayout?(options: Options, day: string): string | undefined;
  house?(options: Options): House<State, NoInfer<Action>> | undefined;
}
