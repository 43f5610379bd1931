import type { Clock } from '../../common/clock.ts';

/** Work may run this far ahead of its rate, so that a timer's coarseness costs nothing. */
const SLACK_MS = 100;

/** Spreads work out to a rate. Each call counts some, and says how long its caller must wait. */
export function createPacer(clock: Clock, perSecond: number): (amount: number) => number {
  let freeAt = 0;
  return (amount) => {
    const now = clock.elapsed();
    freeAt = Math.max(freeAt, now - SLACK_MS) + (1000 * amount) / perSecond;
    return Math.max(0, freeAt - now);
  };
}
