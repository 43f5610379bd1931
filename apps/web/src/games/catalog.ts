import type { GameView } from '@fairground/view';

let views: readonly GameView[] = [];

/** Call it before anything is rendered. */
export function installViews(installed: readonly GameView[]): void {
  views = installed;
}

/** In the hall's order. */
export function gameViews(): readonly GameView[] {
  return views;
}

export function findView(id: string | undefined): GameView | undefined {
  return views.find((view) => view.id === id?.toLowerCase());
}
