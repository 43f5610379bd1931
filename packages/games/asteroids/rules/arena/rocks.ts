import {
  cheapest,
  distance,
  emitEvent,
  randomBetween,
  randomInt,
  steadyVelocity,
  TAU,
  type Point,
} from 'fairground/game';
import type { ArenaState, Rock } from './state.ts';

const PLACES_TRIED = 10;
/** Pixels between a new rock's surface and the nearest ship's centre. */
const SHIP_CLEARANCE = 70;

/** Sets a rock drifting into one of the four quarters of the compass. */
function addRock(state: ArenaState, { x, y }: Point, size: number, quarter: number): void {
  const kind = state.tuning.sizes[size];
  if (!kind) return;
  const heading = (TAU * (quarter + randomBetween(state.luck, 0.15, 0.85))) / 4;
  const velocity = steadyVelocity(heading, kind.speed * randomBetween(state.luck, 0.7, 1.3));
  state.rocks.push({ id: state.nextId++, x, y, ...velocity, radius: kind.radius, size });
}

/** Adds a large rock in an open place, if the field is short of rocks and has such a place. Says whether it did. */
export function topUpRocks(state: ArenaState): boolean {
  const { luck, field, ships, rocks, tuning } = state;
  const mass = rocks.reduce((sum, { size }) => sum + 1 / (1 << size), 0);
  if (mass + 1 > tuning.rocks.base + tuning.rocks.each * ships.length) return false;
  const radius = tuning.sizes[0]?.radius ?? 0;
  const places = Array.from({ length: PLACES_TRIED }, () => ({
    x: Math.round(randomBetween(luck, radius, field.width - radius)),
    y: Math.round(randomBetween(luck, field.top + radius, field.height - radius)),
  }));
  const clearance = (place: Point): number => Math.min(...ships.map((ship) => distance(ship, place)));
  const place = cheapest(places, (each) => -clearance(each));
  if (!place || clearance(place) < radius + SHIP_CLEARANCE) return false;
  addRock(state, place, 0, randomInt(luck, 4));
  return true;
}

/** Gives the points that the rock was worth. */
export function breakRock(state: ArenaState, rock: Rock): number {
  state.rocks = state.rocks.filter((other) => other !== rock);
  emitEvent(state.events, state.tick, 'rock', rock, { value: rock.radius });
  const quarter = randomInt(state.luck, 4);
  for (const turn of [0, 2]) addRock(state, rock, rock.size + 1, quarter + turn);
  return state.tuning.sizes[rock.size]?.points ?? 0;
}
