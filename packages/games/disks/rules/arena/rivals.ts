import {
  awayFrom,
  cheapest,
  distance,
  keysToward,
  LIMITS,
  random,
  type Rivals,
  type Strength,
} from 'fairground/game';
import type { ArenaState } from './state.ts';

/** How far from a hazard it begins to shy (px), and how often it lets go of the keys, and dashes when it could. */
const STYLES: Record<Strength, { margin: number; dawdles: number; dashes: number }> = {
  easy: { margin: 30, dawdles: 0.35, dashes: 0.03 },
  medium: { margin: 60, dawdles: 0.2, dashes: 0.15 },
  hard: { margin: 70, dawdles: 0, dashes: 0.7 },
};

/** Pixels. It dashes only at a goal that is further than this. */
const DASH_RANGE = 170;
/** It aims for where the goal will be, from a ship that drifts on for this many seconds. */
const LEAD_SECONDS = 0.12;

export const arenaRivals: Rivals<ArenaState> = {
  places: LIMITS.arenaShips,
  steer({ ships, goals, hazards }, seat, strength, stream) {
    const { margin, dawdles, dashes } = STYLES[strength];
    const ship = ships[seat];
    const goal = ship && cheapest(goals, (each) => distance(ship, each) / Math.sqrt(each.spilled ?? 1));
    if (!ship || !goal || random(stream) < dawdles) return [];
    const from = { x: ship.x + ship.vx * LEAD_SECONDS, y: ship.y + ship.vy * LEAD_SECONDS };
    const gap = distance(from, goal) || 1;
    const away = awayFrom(ship, hazards, margin);
    const keys = keysToward({
      x: (goal.x - from.x) / gap + 2 * away.x,
      y: (goal.y - from.y) / gap + 2 * away.y,
    });
    return gap > DASH_RANGE && random(stream) < dashes ? [...keys, 'fire'] : keys;
  },
};
