import {
  parseOrRefuse,
  refuse,
  type Action,
  type GameSpec,
  type JsonObject,
  type MatchHeader,
  type Reply,
  type Tables,
} from '@fairground/protocol';
import { z } from 'zod';
import { withRivals } from './rivals.ts';
import type { NextMatchRequest, Rules, Seating, Setup } from './rules.ts';
import { seatingOf } from './seating.ts';
import { NativeSimulation, type Simulation } from './simulation.ts';

const NO_TUNING = z.strictObject({});

/** A game as the platform sees it. Whatever goes in is parsed by the game's own schemas. */
export interface Game {
  /** The parts of the rules that only a built-in game can have. An installed game's are empty. */
  rules: Pick<Rules, 'plays' | 'tuning' | 'rivals' | 'overMessage' | 'scenes' | 'lineProtocol'>;
  spec: GameSpec;
  id: string;
  version: number;
  /** The hash of an installed game's package. */
  package?: string;
  realtime: boolean;
  party: boolean;
  tables: Tables | undefined;
  hasPrivateViews: boolean;
  /** Its rules decide what a player's leaving does. */
  handlesLeaving: boolean;
  parseOptions(options: unknown): Reply<{ value: JsonObject }>;
  parseAction(action: unknown): Reply<{ value: Action; nextMatch?: NextMatchRequest }>;
  seating(options: JsonObject): Seating;
  isRated(options: JsonObject): boolean;
  sharedLayout(options: JsonObject, day: string): string | undefined;
  /** Options under which the computer makes up the numbers. Undefined if it cannot, or there are players enough. */
  withRivals(options: JsonObject, players: number): JsonObject | undefined;
  /** The memory that a match's house takes. */
  houseBytes(options: JsonObject): number;
  /** Sets a match up, or carries on from a saved state. */
  simulate(setup: Setup<JsonObject, JsonObject>, savedState?: unknown): Simulation;
}

/** An installed game's rules have thrown, broken a limit, or given something that their schemas do not allow. */
export class RulesError extends Error {}

export function createGame(rules: Rules): Game {
  const { spec } = rules;
  return {
    rules,
    spec,
    id: spec.id,
    version: rules.version ?? 1,
    realtime: rules.tick !== undefined,
    party: rules.party ?? false,
    tables: rules.tables ?? spec.tables,
    hasPrivateViews: rules.privateView !== undefined,
    handlesLeaving: rules.leave !== undefined,
    parseOptions: (options) => parseOrRefuse(spec.options, options, 'invalid_options'),
    parseAction(input) {
      if (!rules.act && !rules.nextMatch)
        return refuse('invalid_action', 'This game is played with room:input.');
      const action = parseOrRefuse(spec.action, input, 'invalid_action');
      return action.ok ? { ...action, nextMatch: rules.nextMatch?.(action.value) } : action;
    },
    seating: (options) => seatingOf(rules, spec.options.parse(options)),
    isRated: (options) => rules.isRated?.(spec.options.parse(options)) ?? false,
    sharedLayout: (options, day) => rules.sharedLayout?.(spec.options.parse(options), day),
    withRivals: (options, players) => withRivals(rules, options, players),
    houseBytes: (options) => rules.house?.(options)?.bytes ?? 0,
    simulate(setup, savedState) {
      const tuning = (rules.tuning?.schema ?? NO_TUNING).parse(setup.tuning);
      const state =
        savedState === undefined ? rules.setup({ ...setup, tuning }) : rules.state.parse(savedState);
      return new NativeSimulation(rules, setup.options, state);
    },
  };
}

/** Whether a match was played with these very rules. */
export function playedWith(header: MatchHeader, game: Game): boolean {
  return game.id === header.game && game.version === header.rulesVersion && game.package === header.package;
}

export type Choice = Reply<{ game: Game; options: JsonObject }>;

/** The rules for a new match, and its options with their defaults. `games` has every version of each game, oldest first. */
export function chooseGame(games: readonly Game[], id: string, options: unknown): Choice {
  const versions = games.filter((game) => game.id === id);
  const parsed = versions.at(-1)?.parseOptions(options);
  if (!parsed) return refuse('invalid_request', 'game: this server does not have it');
  if (!parsed.ok) return parsed;
  const game = versions.findLast(({ rules }) => rules.plays?.(parsed.value) ?? true);
  return game ? { ok: true, game, options: parsed.value } : refuse('invalid_options');
}
