import { Catalog, type GameSpec, type JsonObject, type MatchHeader } from '@fairground/protocol';
import type { LineProtocol, SceneFormat } from './extensions.ts';
import { chooseGame, createGame, playedWith, type Choice, type Game } from './game.ts';
import type { Rules } from './rules.ts';

/** A game's id, and for an installed game, the package to use in place of its newest. */
export interface GameRef {
  game: string;
  package?: string;
}

/** Where rooms get their rules. */
export interface RulesSource {
  /** Makes the rules ready for the other two. Undefined if they are. */
  load?(ref: GameRef): Promise<void> | undefined;
  /** The rules for a new match, and its options with their defaults. */
  choose(request: GameRef & { options: JsonObject }): Choice;
  /** The rules that a stored match was played with. */
  rulesOf(header: MatchHeader): Game | undefined;
}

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

/** The built-in games, with their rules. */
export class ServerCatalog extends Catalog implements RulesSource {
  /** Those whose records can hold what a player typed. */
  readonly freeTextIds = this.specs.flatMap(({ id, hasFreeText }) => (hasFreeText ? id : []));

  /** `games` has every version of each game, oldest first. */
  constructor(
    specs: readonly [GameSpec, ...GameSpec[]],
    readonly games: readonly Game[],
  ) {
    super(specs);
  }

  choose({ game, options }: GameRef & { options: JsonObject }): Choice {
    return chooseGame(this.games, game, options);
  }

  rulesOf(header: MatchHeader): Game | undefined {
    return this.games.find((game) => playedWith(header, game));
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
