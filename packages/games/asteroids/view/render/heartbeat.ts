import { TICKS_PER_SECOND } from 'fairground/game';

/** Beats a second when a wave comes, and once it has lasted `RISE_SECONDS`. */
const SLOWEST = 1;
const FASTEST = 4;
const RISE_SECONDS = 50;

/** How many times the heart has beaten in this wave, with the share of the current beat that has passed. */
export function heartbeats({ tick, waveAt }: { tick: number; waveAt: number }): number {
  const seconds = Math.max(0, tick - waveAt) / TICKS_PER_SECOND;
  const rising = Math.min(seconds, RISE_SECONDS);
  return (
    SLOWEST * rising + ((FASTEST - SLOWEST) * rising ** 2) / (2 * RISE_SECONDS) + FASTEST * (seconds - rising)
  );
}
