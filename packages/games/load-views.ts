// For a page that esbuild bundles. The app has views.ts, whose imports only Vite understands.
import type { GameView } from 'fairground/view';
import { loadParts } from './load-parts.ts';

export function loadViews(): Promise<Map<string, GameView>> {
  return loadParts((id) => import(`./${id}/view/index.ts`));
}
