import type { Board, Catalog } from '@fairground/protocol';
import type { GameView } from '@fairground/view';

let catalog: Catalog | undefined;
let views: readonly GameView[] = [];

/** Call it before anything is rendered. */
export function installGames(specs: Catalog, installed: readonly GameView[]): void {
  catalog = specs;
  views = installed;
}

export function gameCatalog(): Catalog {
  if (!catalog) throw new Error('No games have been installed.');
  return catalog;
}

/** In the hall's order. */
export function gameViews(): readonly GameView[] {
  return views;
}

export function findView(id: string | undefined): GameView | undefined {
  return views.find((view) => view.id === id?.toLowerCase());
}

export function boardsOf(game: string): readonly Board[] {
  return gameCatalog().boardsOf(game);
}
