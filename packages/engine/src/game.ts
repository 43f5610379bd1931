import { parseOrRefuse, refuse, type JsonObject, type Reply, type Tables } from '@fairground/protocol';
import { z } from 'zod';
import type { Stream } from './rng.ts';
import type {
  HeldKeys,
  NextMatchRequest,
  Outcome,
  Ranking,
  Rules,
  Seating,
  Setup,
  Scoreboard,
  Turn,
} from './rules.ts';

/** One match's state with its rules bound to it. */
export interface Simulation {
  /** Plain JSON, and secret. */
  readonly state: unknown;
  act(seat: number, action: JsonObject): Outcome;
  tick(keys: HeldKeys): void;
  leave(seat: number): void;
  isOut(seat: number): boolean;
  expireTurn(): void;
  turn(): Turn | undefined;
  houseAction(stream: Stream): JsonObject | undefined;
  isFinished(): boolean;
  scoreboard(): Scoreboard;
  rank(restarted: boolean): Ranking | undefined;
  ratedMode(): string | undefined;
  deaths(): { tick: number; seat?: number }[];
  view(over: boolean): object;
  /** The same object for as long as the stage is unchanged. */
  stage(): unknown;
}

/** A game as the platform sees it. Whatever goes in is parsed by the game's own schemas. */
export interface Game extends Pick<Rules, 'lineProtocol' | 'scenes'> {
  id: string;
  version: number;
  realtime: boolean;
  tables: Tables | undefined;
  tuning: JsonObject;
  overMessage: string | undefined;
  parseOptions(options: unknown): Reply<{ value: JsonObject }>;
  parseAction(action: unknown): Reply<{ value: JsonObject; nextMatch?: NextMatchRequest }>;
  seating(options: JsonObject): Seating;
  isRated(options: JsonObject): boolean;
  sharedLayout(options: JsonObject, day: string): string | undefined;
  /** Sets up a match, or carries on from a saved state. Throws if any part fails its schema. */
  simulate(setup: Setup<JsonObject, JsonObject>, savedState?: unknown): Simulation;
}

const NO_TUNING = z.strictObject({});

function seating(rules: Rules, options: JsonObject): Seating {
  const capacity = typeof options.seats === 'number' ? options.seats : 1;
  return rules.seating?.(options) ?? { capacity, minPlayers: rules.tick ? 1 : capacity };
}

function simulate(rules: Rules, setup: Setup<JsonObject, JsonObject>, savedState: unknown): Simulation {
  const options = rules.spec.options.parse(setup.options);
  const tuning = (rules.tuning?.schema ?? NO_TUNING).parse(setup.tuning);
  const state =
    savedState === undefined ? rules.setup({ ...setup, options, tuning }) : rules.state.parse(savedState);
  const house = rules.house?.(options);
  let stage: { key: string | number; value: unknown } | undefined;
  return {
    state,
    act(seat, input) {
      const action = parseOrRefuse(rules.spec.action, input, 'invalid_action');
      if (!action.ok) return action;
      return rules.act && !rules.nextMatch?.(action.value)
        ? rules.act(state, seat, action.value)
        : refuse('invalid_action');
    },
    tick: (keys) => rules.tick?.(state, keys),
    leave: (seat) => rules.leave?.(state, seat),
    isOut: (seat) => rules.isOut?.(state, seat) ?? false,
    expireTurn: () => rules.turn?.expire(state),
    turn: () => rules.turn?.current(state),
    houseAction: (stream) => house?.(state, stream),
    isFinished: () => rules.isFinished?.(state) ?? false,
    scoreboard: () => rules.scoreboard(state),
    rank: (restarted) => rules.rank?.(state, { options, restarted }),
    ratedMode: () => rules.ratedMode?.(state),
    deaths: () => rules.deaths?.(state) ?? [],
    view: (over) => rules.view(state, over),
    stage() {
      if (!rules.stage) return undefined;
      const key = rules.stage.key(state);
      if (stage?.key !== key) stage = { key, value: rules.stage.build(state) };
      return stage.value;
    },
  };
}

export function createGame(rules: Rules): Game {
  const { spec } = rules;
  return {
    id: spec.id,
    version: rules.version ?? 1,
    realtime: rules.tick !== undefined,
    tables: spec.tables,
    tuning: rules.tuning?.current ?? {},
    lineProtocol: rules.lineProtocol,
    scenes: rules.scenes,
    overMessage: rules.overMessage,
    parseOptions: (options) => parseOrRefuse(spec.options, options, 'invalid_options'),
    parseAction(input) {
      if (!rules.act && !rules.nextMatch)
        return refuse('invalid_action', 'This game is played with room:input.');
      const action = parseOrRefuse(spec.action, input, 'invalid_action');
      return action.ok ? { ...action, nextMatch: rules.nextMatch?.(action.value) } : action;
    },
    seating: (options) => seating(rules, spec.options.parse(options)),
    isRated: (options) => rules.isRated?.(spec.options.parse(options)) ?? false,
    sharedLayout: (options, day) => rules.sharedLayout?.(spec.options.parse(options), day),
    simulate: (setup, savedState) => simulate(rules, setup, savedState),
  };
}
