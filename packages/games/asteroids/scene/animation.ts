import { routeLength, type Flight, type SceneAnimation } from './flight.ts';
import { placeRanges, REACH } from './ranges.ts';
import type { SceneLayout } from './schema.ts';
import { scatter } from './shapes.ts';

/** px/s, as in the game. */
const SPEED = 125;
/** Pixels across between two turns, and the most that a saucer climbs or dives between them. */
const LEG = 150;
const SWING = 120;

/** A zig-zag to one side of the screen, over to the other and home, with the saucer wholly in view throughout. */
function planFlight(home: { x: number; y: number }, index: number): Flight {
  const { x: columns, y: rows } = placeRanges(REACH.alien);
  const next = scatter(index);
  const sides = index % 2 === 0 ? [columns.max, columns.min] : [columns.min, columns.max];
  const points = [{ x: home.x, y: home.y }];
  let from = home.x;
  for (const to of [...sides, home.x]) {
    const legs = Math.ceil(Math.abs(to - from) / LEG);
    for (let leg = 1; leg <= legs; leg++) {
      const swing = (points.length % 2 === 0 ? 1 : -1) * SWING * (0.3 + 0.7 * next());
      const y = Math.min(rows.max, Math.max(rows.min, home.y + swing));
      points.push({ x: Math.round(from + ((to - from) * leg) / legs), y: Math.round(y) });
    }
    from = to;
  }
  // The last point is above or below home, where the route closes by itself.
  points.pop();
  return { points, seconds: Math.round((100 * routeLength(points)) / SPEED) / 100 };
}

export function animateScene({ aliens }: SceneLayout): SceneAnimation {
  return { flights: aliens.map(planFlight) };
}
