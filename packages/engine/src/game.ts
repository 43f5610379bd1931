import { parseOrRefuse, refuse, type JsonObject, type Reply, type Tables } from '@fairground/protocol';
import type { NextMatchRequest, Rules, Seating } from './rules.ts';

/** A game as the platform sees it. Whatever goes in is parsed by the game's own schemas. */
export interface Game {
  rules: Rules;
  id: string;
  version: number;
  realtime: boolean;
  party: boolean;
  tables: Tables | undefined;
  parseOptions(options: unknown): Reply<{ value: JsonObject }>;
  parseAction(action: unknown): Reply<{ value: JsonObject; nextMatch?: NextMatchRequest }>;
  seating(options: JsonObject): Seating;
  isRated(options: JsonObject): boolean;
  sharedLayout(options: JsonObject, day: string): string | undefined;
}

function seating(rules: Rules, options: JsonObject): Seating {
  const capacity = typeof options.seats === 'number' ? options.seats : 1;
  return rules.seating?.(options) ?? { capacity, minPlayers: rules.tick ? 1 : capacity };
}

export function createGame(rules: Rules): Game {
  const { spec } = rules;
  return {
    rules,
    id: spec.id,
    version: rules.version ?? 1,
    realtime: rules.tick !== undefined,
    party: rules.party ?? false,
    tables: rules.tables ?? spec.tables,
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
  };
}

/** The rules for a new match, and its options with their defaults. `games` has every version of each game, oldest first. */
export function chooseGame(
  games: readonly Game[],
  id: string,
  options: unknown,
): Reply<{ game: Game; options: JsonObject }> {
  const versions = games.filter((game) => game.id === id);
  const parsed = versions.at(-1)?.parseOptions(options);
  if (!parsed) return refuse('invalid_request', 'game: this server does not have it');
  if (!parsed.ok) return parsed;
  const game = versions.findLast(({ rules }) => rules.plays?.(parsed.value) ?? true);
  return game ? { ok: true, game, options: parsed.value } : refuse('invalid_options');
}
