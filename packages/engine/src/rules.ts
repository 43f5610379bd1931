import type {
  Action,
  GameSpec,
  JsonObject,
  Key,
  Options,
  Reply,
  Strength,
  Tables,
} from '@fairground/protocol';
import type { z } from 'zod';
import type { LineProtocol, SceneFormat } from './extensions.ts';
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
  /** Seats 0 to `players - 1` are taken. Rivals are counted, and the house is not. */
  players: number;
}

/** The keys that each seat holds during a tick. */
export type HeldKeys = readonly (readonly Key[])[];

/** `shown` is what the action tells the players, such as a draw. It is logged, and a record is checked against it. */
export type Outcome = Reply<{ shown?: JsonObject }>;

export interface Scoreboard {
  /** By seat. */
  scores: number[];
  /** Who wins if the match ends now. Null for a draw, and where nobody competes. */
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

/** The computer opponent of one match. Its picks are logged, so it can change without a new rules version. */
export interface House<State, Action> {
  /** Its action, if one is due. */
  move(this: void, state: State, stream: Stream): Action | undefined;
  /** For one that learns: goes through a restored match again, with a `yield` every millisecond or so. */
  catchUp?(this: void, state: State): Iterator<void, void>;
  /** The memory that it takes, if that is more than a few kilobytes. */
  bytes?: number;
}

/** A real-time game's computer players, for the options `rivals` and `strength`. Their keys are logged, like the house's picks. */
export interface Rivals<State> {
  /** Players and rivals together. */
  places: number;
  /** The keys that a rival holds from now on. A weaker one is asked less often. It must not change the state. */
  steer(state: State, seat: number, strength: Strength, stream: Stream): Key[];
}

/**
 * A game: functions over plain JSON state. They change the state in place, use no clock and no randomness but the
 * seed's, and keep every number finite. A released version is never edited: add another.
 */
interface RuleParts<Spec extends GameSpec, State, Tuning> {
  /** 1 by default. */
  version?: number;
  /** For a game whose modes have rules of their own, each with its own version: whether these options are for these. */
  plays?(options: Options<Spec>): boolean;
  /** A mode for a whole room: it waits for nobody, its players have emblems, and they can play from pads. */
  party?: boolean;
  /** In place of the spec's. */
  tables?: Tables;
  /** A record carries its own values, so the schema must bound any that a re-run's time or memory depends on. */
  tuning?: { schema: z.ZodType<Tuning>; current: Tuning };
  /** Checks a saved state before a match resumes from it. */
  state: z.ZodType<State>;

  /**
   * By default, as many seats as the option `seats` says, or one. A lone player meets the house, if there is one. Only a
   * real-time game can start with some seats empty.
   */
  seating?(options: Options<Spec>): Seating;
  setup(setup: Setup<Options<Spec>, Tuning>): State;
  /** The seat, or seats, that may act now. Any other's action is refused, and bots and the house wait for their turn. */
  toMove?(state: State): number | readonly number[];
  /** Give nothing to accept the action. A refusal must leave the state as it was. */
  // eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- A function with no return statement gives void.
  act?(state: State, seat: number, action: Action<Spec>): Outcome | void;
  /** Advances a sixtieth of a second. Having this makes the game real-time. */
  tick?(state: State, keys: HeldKeys): void;
  /** The player is gone for good. A match that has too few players left ends, and without this the last one wins. */
  leave?(state: State, seat: number): void;
  /** The seat has no lives left, so the others need not wait for its player. */
  isOut?(state: State, seat: number): boolean;
  /** Why an action is refused once the match is over, for a game that can say what to do next. */
  overMessage?: string;
  /** By default a match goes on until its players leave. */
  isFinished?(state: State): boolean;
  scoreboard(state: State): Scoreboard;
  /** Undefined for an unranked match. `restarted` means that its players had already seen its layout. */
  rank?(state: State, match: { options: Options<Spec>; restarted: boolean }): Ranking | undefined;
  /** Whether a match with these options is a duel that is long enough to rate. */
  isRated?(options: Options<Spec>): boolean;
  /** The rated board on which this match's winner gains and its loser loses, if there is one. */
  ratedMode?(state: State): string | undefined;
  /** The deaths of the last few ticks, which a replay marks. */
  deaths?(state: State): { tick: number; seat?: number }[];

  /** Built field by field, and sharing no object with the state. `over` is also true when the room ended the match. */
  view(state: State, over: boolean): z.output<Spec['view']>;
  /** What only this seat's player sees. It is in no spectator's snapshot, and in no replay. */
  privateView?(state: State, seat: number): z.output<Spec['private']>;
  /** What rarely changes. It is built and sent again only when its key changes. */
  stage?: { key(state: State): string | number; build(state: State): z.output<Spec['stage']> };

  turn?: { current(state: State): Turn | undefined; expire(state: State): void };
  /** Says which actions ask for the next match. The room handles those, at any time, and `act` never sees them. */
  nextMatch?(action: Action<Spec>): NextMatchRequest | undefined;
  /** A layout seed that every match with these options shares on a day (YYYY-MM-DD), such as a daily level's. */
  sharedLayout?(options: Options<Spec>, day: string): string | undefined;
  /** The computer opponent, for options under which `seating` names one. */
  house?(options: Options<Spec>): House<State, Action<Spec>> | undefined;
  rivals?: Rivals<State>;
  /** The options under which a lone player meets the house, in place of the people whom these options wait for. */
  againstHouse?(options: Options<Spec>): Options<Spec>;

  /** Lets the server's line port play this game. */
  lineProtocol?: LineProtocol;
  /** Lets the server store and draw starting layouts that players make. */
  scenes?: SceneFormat;
}

export interface Rules<
  Spec extends GameSpec = GameSpec,
  State = unknown,
  Tuning = JsonObject,
> extends RuleParts<Spec, State, Tuning> {
  spec: Spec;
}

/** Keeps the literals and tuples that each function returns from being widened while the types are inferred. */
type NoInferEach<Parts> = { [Name in keyof Parts]: NoInfer<Parts[Name]> };

/** Infers every type from the spec and from the schemas of the state and the tuning. */
export function defineRules<Spec extends GameSpec, State, Tuning extends JsonObject = JsonObject>(
  spec: Spec,
  rules: { state: z.ZodType<State>; tuning?: { schema: z.ZodType<Tuning> } } & NoInferEach<
    RuleParts<Spec, State, Tuning>
  >,
): Rules<Spec, State, Tuning> {
  return { spec, ...rules };
}
