import { noise, tone } from 'fairground/view';
import type { RpsSnapshot } from '../spec.ts';
import { outcomeFor, type Outcome } from './board/side.ts';

const NOTE_SECONDS = 0.09;
/** Hertz. A win rises, a loss falls, and a draw stays level. */
const TUNES: Record<Outcome, { wave: OscillatorType; notes: number[] }> = {
  win: { wave: 'square', notes: [523, 659, 784, 1047] },
  lose: { wave: 'sawtooth', notes: [294, 233, 175] },
  draw: { wave: 'triangle', notes: [440, 440] },
};

/** Sounds whatever happened between two snapshots, as heard from one seat. */
export function playChange(before: RpsSnapshot, { matchId, view }: RpsSnapshot, seat: number): void {
  if (matchId !== before.matchId) return;
  if (view.last && view.rounds > before.view.rounds) {
    const { wave, notes } = TUNES[outcomeFor(seat, view.last.winner)];
    noise({ frequency: 3000, to: 200, duration: 0.16, volume: 0.4 });
    notes.forEach((frequency, index) =>
      tone({ wave, frequency, delay: index * NOTE_SECONDS, duration: 3 * NOTE_SECONDS, volume: 0.22 }),
    );
    return;
  }
  const count = view.counts.find((each, index) => each > (before.view.counts[index] ?? 0));
  if (count) tone({ wave: 'sine', frequency: 160 + 70 * count, to: 60, duration: 0.16, volume: 0.7 });
}
