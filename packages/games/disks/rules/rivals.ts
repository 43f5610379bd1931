import {
  awayFrom,
  cheapest,
  distance,
  distanceToWall,
  hypot,
  random,
  type Key,
  type Point,
  type Rivals,
  type Strength,
  type Wall,
} from 'fairground/game';
import { MAX_DISK_SHIPS } from '../spec.ts';
import type { DisksState } from './state.ts';

/** Its speed as a share of the best, how far from a hazard it begins to shy (px), and how often it lets go of the keys. */
const STYLES: Record<Strength, { pace: number; margin: number; dawdles: number }> = {
  easy: { pace: 0.45, margin: 90, dawdles: 0.3 },
  medium: { pace: 0.7, margin: 90, dawdles: 0.1 },
  hard: { pace: 1, margin: 70, dawdles: 0 },
};

/** The best speed (px/s) is this times the root of the ship's thrust, so that it can still stop in time. */
const PACE = 10;
/** Pixels. */
const WALL_PROBE_STEP = 25;
const PAST_THE_END = 55;

/** The goal, or a point past the end of a wall that is in the way. */
function waypoint(ship: Point, goal: Point, walls: readonly Wall[]): Point {
  const length = distance(ship, goal);
  for (let along = 0; along < length; along += WALL_PROBE_STEP) {
    const share = along / length;
    const at = { x: ship.x + (goal.x - ship.x) * share, y: ship.y + (goal.y - ship.y) * share };
    const wall = walls.find((each) => distanceToWall(at, each) < WALL_PROBE_STEP / 2);
    if (!wall) continue;
    const { x1, y1, x2, y2 } = wall;
    const past = PAST_THE_END / hypot(x2 - x1, y2 - y1);
    const ends = [
      { x: x1 - (x2 - x1) * past, y: y1 - (y2 - y1) * past },
      { x: x2 + (x2 - x1) * past, y: y2 + (y2 - y1) * past },
    ];
    return cheapest(ends, (end) => distance(ship, end) + distance(end, goal)) ?? goal;
  }
  return goal;
}

export const raceRivals: Rivals<DisksState> = {
  places: MAX_DISK_SHIPS,
  steer({ ships, pieces, walls, tuning }, seat, strength, stream) {
    const { pace, margin, dawdles } = STYLES[strength];
    const ship = ships[seat];
    const goal = ship && cheapest(pieces, (each) => (each.kind === 'goal' ? distance(ship, each) : Infinity));
    if (!ship || !goal || random(stream) < dawdles) return [];
    const to = waypoint(ship, goal, walls);
    const away = awayFrom(
      ship,
      pieces.filter(({ kind }) => kind === 'hazard'),
      margin,
    );
    const speed = pace * PACE * Math.sqrt(tuning.thrust);
    const push = (gap: number, fear: number, velocity: number, less: Key, more: Key): Key[] => {
      const error = (gap / (distance(ship, to) || 1) + 2.5 * fear) * speed - velocity;
      return Math.abs(error) < speed / 5 ? [] : [error < 0 ? less : more];
    };
    return [
      ...push(to.y - ship.y, away.y, ship.vy, 'up', 'down'),
      ...push(to.x - ship.x, away.x, ship.vx, 'left', 'right'),
    ];
  },
};
