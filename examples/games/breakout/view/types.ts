import type { Snapshot } from 'fairground/game';
import type { Scene } from 'fairground/view';
import type { spec } from '../game.ts';

export type GameSnapshot = Snapshot<typeof spec>;
export type GameScene = Scene<GameSnapshot>;
