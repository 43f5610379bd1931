import { Catalog, type GameSpec } from '@fairground/protocol';
import type { LineProtocol, SceneFormat } from './extensions.ts';
import { createGame, type Game } from './game.ts';
import type { Rules } from './rules.ts';

export type LineGame = LineProtocol & { id: string };

function isRules(value: unknown): value is Rules {
  return typeof value === 'object' && value !== null && 'spec' in value && 'setup' in value;
}

/** A game for each version of the rules that a module exports, oldest first. */
export function gamesIn(module: object): Game[] {
  return Object.values(module)
    .filter(isRules)
    .map(createGame)
    .sort((a, b) => a.version - b.version);
}

/** A catalog that also holds its games' rules. */
export class ServerCatalog extends Catalog {
  /** Those whose records can hold what a player typed. */
  readonly freeTextIds = this.specs.flatMap(({ id, hasFreeText }) => (hasFreeText ? id : []));

  /** `games` has every version of each game, oldest first. */
  constructor(
    specs: readonly [GameSpec, ...GameSpec[]],
    readonly games: readonly Game[],
  ) {
    super(specs);
  }

  get scenes(): SceneFormat | undefined {
    return this.games.findLast(({ rules }) => rules.scenes)?.rules.scenes;
  }

  /** The game that the line port plays. */
  get lineGame(): LineGame | undefined {
    const game = this.games.findLast(({ rules }) => rules.lineProtocol);
    return game?.rules.lineProtocol && { id: game.id, ...game.rules.lineProtocol };
  }
}
