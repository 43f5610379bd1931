import { MOVES, type Move, type RpsView } from '../spec.ts';
import type { Sample } from '../../testing/sample.ts';

interface Secrets {
  options: { opponent: string };
  salt: string | null;
  sides: { pending: Move | null }[];
  /** In a crowd. */
  pending?: (Move | null)[];
}

export const sample: Sample<Secrets, RpsView> = {
  options: [
    { opponent: 'random' },
    { opponent: 'expert' },
    { opponent: 'player', wins: 5 },
    { opponent: 'crowd', seats: 5 },
  ],
  turns: 24,
  player({ random }) {
    if (random() < 0.1) return 'timeout';
    const move = MOVES[Math.floor(random() * MOVES.length)];
    return { action: { type: random() < 0.5 ? 'press' : 'throw', move } };
  },
  secrets: ({ salt }) => (salt ? [salt] : []),
  disguise({ options, sides, pending }) {
    if (pending)
      return pending.forEach((move, seat) => (pending[seat] &&= move === 'rock' ? 'paper' : 'rock'));
    // The house's move shows in its commitment, which only the salt can open.
    if (options.opponent !== 'player') return;
    for (const side of sides) side.pending &&= side.pending === 'rock' ? 'paper' : 'rock';
  },
};
