import type { GameView } from 'fairground/view';
import asteroids from './asteroids/view/index.ts';
import disks from './disks/view/index.ts';
import dragon from './dragon/view/index.ts';
import rps from './rps/view/index.ts';
import vending from './vending/view/index.ts';

/** The built-in games' views, in the hall's order. */
export const GAME_VIEWS: readonly GameView[] = [rps, vending, disks, asteroids, dragon];
