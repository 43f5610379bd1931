import type { Key } from '../../packages/protocol/src/index.ts';
import type { Scene } from '../../packages/games/asteroids/scene/index.ts';

export interface Visitor {
  leave(): Promise<unknown>;
}

export interface Patch {
  playing: boolean;
  tick: number;
  entities: number;
}

export function play(
  url: string,
  scene: Scene,
  onPatch: () => void,
  onState?: (patch: Patch) => void,
): Promise<Visitor & { roomId: string; hold(keys: Key[]): void }>;

export function watch(url: string, roomId: string, onPatch: () => void): Promise<Visitor>;
