import type { GameView } from 'fairground/view';
import { SPECS } from './catalog.ts';

const VIEWS = import.meta.glob<GameView>('./*/view/index.ts', { eager: true, import: 'default' });

/** In the catalog's order. */
export const GAME_VIEWS: readonly GameView[] = SPECS.flatMap(
  ({ id }) => VIEWS[`./${id}/view/index.ts`] ?? [],
);
