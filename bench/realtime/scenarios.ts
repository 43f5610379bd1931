import { pilot } from '../../packages/games/src/disks/testing/pilot.ts';
import type { Scenario } from './crew.ts';

const disksPilot: Scenario['pilot'] = (snapshot, seat) =>
  snapshot.game === 'disks' ? pilot(snapshot.view, snapshot.stage, seat) : [];

export const ARCADE: Scenario = { label: 'Disk Game, arcade', game: 'disks', options: {}, pilot: disksPilot };

/** Bytes a second are measured for each of these, and held to `budget` where it has one. */
export const SCENARIOS: (Scenario & { budget?: number })[] = [
  { ...ARCADE, budget: 1300 },
  { ...ARCADE, label: 'Disk Game, arcade, four ships', options: { seats: 4 } },
];
