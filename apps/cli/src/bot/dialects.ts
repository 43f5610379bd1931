import { loadBotSupport } from '@fairground/games/bots.ts';
import { fetchManifest, retryWhileBusy, type Api } from '@fairground/client';
import { publishedSpec, type GameSpec, type Snapshot } from '@fairground/protocol';
import { Failure, orFail, type BotDialect } from 'fairground/game';
import { CATALOG } from '../common/catalog.ts';

/** By game id. A game that is not here talks JSON, and its options go to the server as they were given. */
export const BOT_SUPPORT = await loadBotSupport();

export const TOO_OLD = 'This runner is too old for that game. Download it again from /bots.';

/** The spec of a built-in game, or else the one that the server publishes: of this package, or of the game's newest. */
export async function fetchSpec(api: Api, game: string, hash?: string): Promise<GameSpec> {
  const builtIn = CATALOG.find(game);
  if (builtIn) return builtIn;
  const listed = hash === undefined ? await retryWhileBusy(() => api.games(true)) : undefined;
  // An arcade of an earlier release has no list, and no other games.
  const games =
    listed?.ok === false && listed.error.code === 'not_found'
      ? CATALOG.specs
      : listed && orFail(listed).value.games;
  const found = games?.find(({ id }) => id === game);
  if (games && !found)
    throw new Failure(`This arcade has no game "${game}". It has: ${games.map(({ id }) => id).join(', ')}.`);
  const wanted = hash ?? (found && 'package' in found ? found.package : undefined);
  if (!wanted)
    throw new Failure(`This runner does not know the game "${game}". Download it again from /bots.`);
  const manifest = await retryWhileBusy(() => fetchManifest(api, wanted));
  if (!manifest.ok && manifest.error.code === 'client_too_old') throw new Failure(TOO_OLD);
  return publishedSpec(orFail(manifest).value);
}

/** Whether the game waits for an answer from this seat. */
export function isDue(dialect: BotDialect, snapshot: Snapshot, seat: number): boolean {
  return dialect.turn
    ? dialect.turn(snapshot, seat) !== undefined
    : (snapshot.toMove?.includes(seat) ?? true);
}
