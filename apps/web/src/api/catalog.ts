import { openSchemas, type SnapshotSchemas } from '@fairground/client';
import type { Board, Catalog, GameSpec } from '@fairground/protocol';
import { createStore, type GameView } from '@fairground/view';

let builtIn: { catalog: Catalog; views: readonly GameView[] } | undefined;

/** The arcade's installed games, those that are switched off included. Undefined until the server has said. */
export const installedGames = createStore<{ spec: GameSpec; view: GameView }[] | undefined>(undefined);

/** The last id that a page asked for in vain. It may be of a game that has just been installed. */
export const unknownGame = createStore('');

/** Call it before anything is rendered. */
export function setBuiltInGames(catalog: Catalog, views: readonly GameView[]): void {
  builtIn = { catalog, views };
}

export function snapshotSchemas(): SnapshotSchemas {
  if (!builtIn) throw new Error('The built-in games have not been set.');
  return openSchemas(builtIn.catalog);
}

/** In the hall's order. */
export function gameViews(): readonly GameView[] {
  return [...(builtIn?.views ?? []), ...(installedGames.get() ?? []).map(({ view }) => view)];
}

export function findView(id: string | undefined): GameView | undefined {
  const found = gameViews().find((view) => view.id === id?.toLowerCase());
  if (id && !found) unknownGame.set(id);
  return found;
}

export function findSpec(id: string): GameSpec | undefined {
  return builtIn?.catalog.find(id) ?? installedGames.get()?.find(({ spec }) => spec.id === id)?.spec;
}

export function boardsOf(game: string): readonly Board[] {
  return findSpec(game)?.boards ?? [];
}
