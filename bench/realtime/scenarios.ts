import type { Scene } from '../../packages/games/asteroids/scene/index.ts';
import { pilot as flyAmongRocks } from '../../packages/games/asteroids/testing/pilot.ts';
import { pilot } from '../../packages/games/disks/testing/pilot.ts';
import { scout } from '../../packages/games/dragon/testing/scout.ts';
import { must } from '../../tests/support/must.ts';
import type { Scenario } from './crew.ts';

const disksPilot: Scenario['pilot'] = (snapshot, seat) =>
  snapshot.game === 'disks' ? pilot(snapshot.view, snapshot.stage, seat) : [];

export const ARCADE: Scenario = { label: 'Disk Game, arcade', game: 'disks', options: {}, pilot: disksPilot };

/** As many rocks as the largest wave has, from the start, and a saucer. */
export const FULL_WAVE: Scene = {
  author: 'Benchmark',
  score: 0,
  lives: 9,
  ship: { x: 512, y: 384, color: 'green' },
  aliens: [{ x: 30, y: 300, color: 'red' }],
  asteroids: Array.from({ length: 11 }, (_, index) => ({ x: 60 + 90 * index, y: 40, size: 33 })),
};

const ASTEROIDS: Scenario = {
  label: 'Asteroids, 11 rocks',
  game: 'asteroids',
  options: {},
  prepare: async (api) => ({ sceneId: must(await api.createScene(FULL_WAVE)).value.id }),
  pilot: (snapshot, seat, held) =>
    snapshot.game === 'asteroids' ? flyAmongRocks(snapshot.view, seat, held, true) : [],
};

const DRAGON: Scenario = {
  label: 'Dragon Caverns',
  game: 'dragon',
  options: {},
  pilot: (snapshot, seat) =>
    snapshot.game === 'dragon' && snapshot.stage ? scout(snapshot.view, snapshot.stage, seat) : [],
};

/** Bytes a second are measured for each of these. */
export const SCENARIOS: Scenario[] = [
  ARCADE,
  { ...ARCADE, label: 'Disk Game, arcade, four ships', options: { seats: 4 } },
  ASTEROIDS,
  { ...ASTEROIDS, label: 'Asteroids, 11 rocks, four ships', options: { seats: 4 } },
  DRAGON,
  { ...DRAGON, label: 'Dragon Caverns, four dragons', options: { seats: 4 } },
];
