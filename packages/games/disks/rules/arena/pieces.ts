import { distance, random, randomBetween, steadyVelocity, TAU, type Point } from 'fairground/game';
import type { ArenaState, Ship } from './state.ts';

/** Pixels between a new piece and the edges, and the nearest ship. In a crowd the second may not be had. */
const EDGE_MARGIN = 50;
const SHIP_CLEARANCE = 150;
const PLACEMENT_TRIES = 12;
/** With this many goals on the field, a spill is a single one. */
const CROWDED_GOALS = 70;

/** The first of a few random places that is clear of ships, or else the clearest of them. */
function findPlace({ places, field, ships }: ArenaState): Point {
  let best = { x: 0, y: 0, clearance: -1 };
  for (let tries = 0; tries < PLACEMENT_TRIES && best.clearance < SHIP_CLEARANCE; tries++) {
    const x = Math.round(randomBetween(places, EDGE_MARGIN, field.width - EDGE_MARGIN));
    const y = Math.round(randomBetween(places, field.top + EDGE_MARGIN, field.height - EDGE_MARGIN));
    const clearance = Math.min(...ships.map((ship) => distance(ship, { x, y })));
    if (clearance > best.clearance) best = { x, y, clearance };
  }
  return { x: best.x, y: best.y };
}

export function addGoal(state: ArenaState): void {
  const { radius } = state.tuning.goals;
  state.goals.push({ id: state.nextId++, ...findPlace(state), vx: 0, vy: 0, radius, landsAt: 0 });
}

export function addHazard(state: ArenaState): void {
  const { radius, slowest, fastest } = state.tuning.hazards;
  const { places } = state;
  // One that flew along an axis would keep to a single line.
  const angle = (TAU * (Math.floor(4 * random(places)) + randomBetween(places, 0.2, 0.8))) / 4;
  const speed = randomBetween(places, slowest, fastest);
  state.hazards.push({ id: state.nextId++, ...findPlace(state), ...steadyVelocity(angle, speed), radius });
}

/** Throws some of a ship's points out in a ring, and says how many. */
export function spill(state: ArenaState, ship: Ship): number {
  const { share, most, speed, ticks } = state.tuning.spill;
  const points = Math.ceil(ship.score * share);
  const count = Math.min(points, state.goals.length < CROWDED_GOALS ? most : 1);
  const turn = TAU * random(state.places);
  ship.score -= points;
  for (let piece = 0; piece < count; piece++) {
    state.goals.push({
      id: state.nextId++,
      x: ship.x,
      y: ship.y,
      ...steadyVelocity(turn + (TAU * piece) / count, speed),
      radius: state.tuning.goals.radius,
      spilled: Math.floor((points + piece) / count),
      landsAt: state.tick + ticks,
    });
  }
  return points;
}
