import type { AsteroidsView } from '../spec.ts';
import type { SceneLayout } from '../scene/index.ts';
import type { Sample } from '../../testing/sample.ts';
import type { AsteroidsState } from '../rules/state.ts';
import { pilot } from './pilot.ts';

export const SCENE: SceneLayout = {
  score: 29_900,
  lives: 2,
  ship: { x: 200, y: 600, color: 'green' },
  aliens: [
    { x: 100, y: 100, color: 'red' },
    { x: 900, y: 300, color: 'blue' },
  ],
  asteroids: [
    { x: 500, y: 400, size: 100 },
    { x: 800, y: 650, size: 24 },
  ],
};

export const sample: Sample<AsteroidsState, AsteroidsView> = {
  options: [
    {},
    { seats: 4 },
    { sceneId: 'sample', scene: SCENE },
    { mode: 'arena', seats: 2, rivals: 3, seconds: 12 },
  ],
  turns: 130,
  player({ view, seat, random }) {
    if (random() < 0.02) return { keys: ['special'] };
    if (random() < 0.4) return undefined;
    return { keys: pilot(view, seat, view.tick % 12 === 0 ? [] : ['fire'], true) };
  },
  secrets: () => [],
  disguise(state) {
    if ('seed' in state.luck) return void (state.luck.seed = 'another');
    for (const stream of Object.values(state.luck)) stream.seed = 'another';
    state.quietTicks++;
    for (const saucer of state.saucers) saucer.firesAt++;
  },
};
