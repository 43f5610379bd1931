import { random, TICKS_PER_SECOND, type Stream } from 'fairground/game';
import type { Cavern } from './cavern.ts';
import { EGG_RADIUS } from './egg.ts';
import { centreOf, stepsTo } from './rock.ts';
import type { Egg } from './state.ts';
import type { Pace, Tuning } from './tuning.ts';

/** How often the route passes over the nearest egg for the next nearest. */
const DETOUR_CHANCE = 0.4;
/** From the middle of a perch down to the floor, in cells. */
const PERCH_HEIGHT = 1.5;

function ticksFor({ start, speed, perEgg }: Pace, pixels: number, eggs: number): number {
  return start + Math.round((pixels / speed) * TICKS_PER_SECOND) + eggs * perEgg;
}

/**
 * Walks the cavern from egg to egg, and times each by the way flown so far. The egg nearest the start is a lure: it
 * ripens only after the first has hatched, so whoever eats it at once or waits beside it cannot have all twelve.
 */
export function scheduleEggs(stream: Stream, cavern: Cavern, { ripening, hatching }: Tuning): Egg[] {
  const { air } = cavern;
  const eggs: Egg[] = [];
  let [here, left, flown] = [cavern.start, cavern.perches, 0];
  let lure: number | undefined;
  while (left.length > 0) {
    const steps = stepsTo(air, [here]);
    const pixelsTo = (perch: number): number => (steps[perch] ?? 0) * air.cell;
    const byDistance = left.toSorted((a, b) => pixelsTo(a) - pixelsTo(b) || a - b);
    lure ??= byDistance[0];
    const isLureDue = ticksFor(ripening, flown, eggs.length) > (eggs[0]?.hatchAt ?? Infinity);
    const [nearest = lure ?? here, second = nearest] = byDistance.filter(
      (perch) => isLureDue || perch !== lure,
    );
    // The first egg is never far, so that a newcomer may well come upon it.
    const next = eggs.length > 0 && random(stream) < DETOUR_CHANCE ? second : nearest;

    flown += pixelsTo(next);
    const { x, y } = centreOf(air, next);
    eggs.push({
      id: null,
      x,
      y: y + PERCH_HEIGHT * air.cell - EGG_RADIUS,
      ripeAt: ticksFor(ripening, flown, eggs.length + 1),
      hatchAt: ticksFor(hatching, flown, eggs.length + 1),
      fate: 'waiting',
      meal: null,
    });
    [here, left] = [next, left.filter((perch) => perch !== next)];
  }
  return eggs;
}
