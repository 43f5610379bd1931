import { loadBotSupport } from '@fairground/games/bots.ts';
import type { GameSpec, Snapshot } from '@fairground/protocol';
import { Failure, type BotDialect } from 'fairground/game';
import { CATALOG } from '../common/catalog.ts';
import { parseJsonAnswer } from './answers.ts';

/** By game id. A game that is not here talks JSON, and its options go to the server as they were given. */
export const BOT_SUPPORT = await loadBotSupport();

/** Plain ASCII, so that a name cannot trip a bot that reads in its system's own encoding. */
function snapshotLine(snapshot: Snapshot, seat: number): string {
  return JSON.stringify({ seat, ...snapshot }).replace(
    /[\u007f-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function specOf(game: string): GameSpec {
  const spec = CATALOG.find(game);
  if (!spec) throw new Failure(`This runner does not know the game "${game}". Download it again from /bots.`);
  return spec;
}

export function dialectOf(game: string, wantsJson: boolean): BotDialect {
  const spec = specOf(game);
  const own = BOT_SUPPORT.get(game)?.dialect;
  if (own && !wantsJson) return own;
  return { ask: snapshotLine, parse: (line) => parseJsonAnswer(line, spec), turn: own?.turn };
}
