import { isTemporary } from '@fairground/view';
import { installedGames, unknownGame } from '../api/catalog.ts';
import { api, identity } from '../api/identity.ts';
import { joinCode } from '../api/join-code.ts';
import { askServer, serverInfo } from '../api/server-info.ts';

/** A page that names a game which is gone asks about it no more often than this. */
const ASK_AGAIN_MS = 30_000;

/** Keeps `installedGames` as the server has them. An arcade with none loads no code for them. */
export function followInstalledGames(): void {
  let shown: string | undefined;
  /** What is being asked, or was refused. A refusal makes the page ask about the server again, which must not repeat it. */
  let asked: string | undefined;
  const update = async (): Promise<void> => {
    const version = serverInfo.get()?.gamesVersion;
    if (version === shown && installedGames.get()) return;
    if (version === undefined) {
      shown = undefined;
      return installedGames.set([]);
    }
    const asking = JSON.stringify([serverInfo.get(), identity.get(), joinCode.get()]);
    if (asking === asked) return;
    asked = asking;
    const [reply, { describeGame }] = await Promise.all([
      api().games(true),
      import('../installed/game-view.tsx'),
    ]);
    if (reply.ok || isTemporary(reply.error)) asked = undefined;
    if (version !== serverInfo.get()?.gamesVersion || version === shown) return;
    if (reply.ok) shown = version;
    const games = reply.ok
      ? reply.value.games.filter((game) => game.package).map(describeGame)
      : installedGames.get();
    installedGames.set(games ?? []);
  };
  // The next answer from the server tries again.
  const tryToUpdate = (): void =>
    void update().catch(() => {
      asked = undefined;
      installedGames.set(installedGames.get() ?? []);
    });
  serverInfo.subscribe(tryToUpdate);
  identity.subscribe(() => serverInfo.get() && tryToUpdate());

  const askedAt = new Map<string, number>();
  unknownGame.subscribe(() => {
    const id = unknownGame.get();
    if (performance.now() - (askedAt.get(id) ?? -Infinity) < ASK_AGAIN_MS) return;
    askedAt.set(id, performance.now());
    void askServer();
  });
}
