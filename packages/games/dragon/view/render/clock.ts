import { TICKS_PER_SECOND } from 'fairground/game';
import { formatTime } from 'fairground/view';

/** Whole seconds, rounded up, so that a countdown never shows 0 while it runs. */
export function secondsIn(ticks: number): number {
  return Math.ceil(ticks / TICKS_PER_SECOND);
}

/** Such as 1:07. */
export function clockTime(ticks: number): string {
  return formatTime((1000 * ticks) / TICKS_PER_SECOND);
}
