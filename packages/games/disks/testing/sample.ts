import type { DisksStage, DisksView } from '../spec.ts';
import type { Sample } from '../../testing/sample.ts';
import type { DisksState } from '../rules/state.ts';
import { pilot } from './pilot.ts';

export const sample: Sample<DisksState, DisksView, DisksStage> = {
  options: [
    { mode: 'classic' },
    { mode: 'arcade' },
    { mode: 'arcade', seats: 3 },
    { rivals: 2 },
    { mode: 'arena', seats: 3, rivals: 2, seconds: 12 },
  ],
  turns: 140,
  // The third ship hunts hazards, so that crashes and a ship's end are covered too.
  player: ({ view, stage, seat, random }) =>
    random() < 0.6 ? { keys: pilot(view, stage, seat, seat === 2 ? 'hazard' : 'goal') } : undefined,
  secrets: () => [],
  disguise(state) {
    state.places.seed = 'another';
  },
};
