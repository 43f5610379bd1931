import { PRIZES, RANKED_GUESSES, type VendingView } from '../spec.ts';
import type { Sample } from '../../testing/sample.ts';

const GUESSES = RANKED_GUESSES + 6;

export const sample: Sample<{ seed: string }, VendingView> = {
  options: [{}],
  turns: 2 * GUESSES,
  player({ view, random }) {
    if (view.guesses === GUESSES) return { action: { type: 'exit' } };
    // One guess in six is for a prize that does not exist.
    const number = Math.floor(random() * (PRIZES.length + 1));
    return { action: { type: 'guess', number, ...(random() < 0.8 && { clientSeed: 'lucky Åsa' }) } };
  },
  secrets: () => [],
  disguise(machine) {
    machine.seed = 'another';
  },
};
