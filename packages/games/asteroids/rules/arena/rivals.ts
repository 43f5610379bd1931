import {
  awayFrom,
  cheapest,
  distance,
  keysToward,
  LIMITS,
  random,
  type Body,
  type Rivals,
  type Strength,
} from 'fairground/game';
import { exposedShips, type ArenaState } from './state.ts';

/** How far from a rock it begins to shy (px), and how often it lets go of the keys, and fires when it could. */
const STYLES: Record<Strength, { margin: number; dawdles: number; fires: number }> = {
  easy: { margin: 40, dawdles: 0.35, fires: 0.3 },
  medium: { margin: 60, dawdles: 0.2, fires: 0.4 },
  hard: { margin: 70, dawdles: 0, fires: 1 },
};

/** Pixels from a target's surface. */
const FIRING_RANGE = 280;

export const arenaRivals: Rivals<ArenaState> = {
  places: LIMITS.arenaShips,
  steer(state, seat, strength, stream) {
    const { margin, dawdles, fires } = STYLES[strength];
    const ship = state.ships[seat];
    if (!ship || random(stream) < dawdles) return [];
    const targets = [...state.rocks, ...exposedShips(state).filter((other) => other !== ship)];
    const target = cheapest<Body>(targets, (each) => distance(ship, each) * ('score' in each ? 2 : 1));
    if (!target) return [];
    const gap = distance(ship, target) || 1;
    const away = awayFrom(ship, state.rocks, margin);
    const keys = keysToward({
      x: (target.x - ship.x) / gap + 2 * away.x,
      y: (target.y - ship.y) / gap + 2 * away.y,
    });
    return gap - target.radius < FIRING_RANGE && random(stream) < fires ? [...keys, 'fire'] : keys;
  },
};
