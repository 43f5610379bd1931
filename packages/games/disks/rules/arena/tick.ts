import {
  directionOf,
  distance,
  drift,
  easeToward,
  emitEvent,
  expireEvents,
  keepInside,
  noNegativeZero,
  overlap,
  shove,
  TICKS_PER_SECOND,
  type Body,
  type HeldKeys,
  type Key,
} from 'fairground/game';
import { DISK_ARENA_SECONDS } from '../../spec.ts';
import { addGoal, spill } from './pieces.ts';
import type { ArenaState, Goal, Ship } from './state.ts';

const TICK_SECONDS = 1 / TICKS_PER_SECOND;
const DOUBLE_TICKS = DISK_ARENA_SECONDS.double * TICKS_PER_SECOND;
/** The share of its speed that a ship keeps off an edge. */
const EDGE_BOUNCE = 0.5;

function steer({ tuning, tick, events }: ArenaState, ship: Ship, keys: readonly Key[]): void {
  const isStunned = tick < ship.stunnedUntil;
  const way = directionOf(isStunned ? [] : keys);
  ship.pushX = Math.sign(way.x);
  ship.pushY = Math.sign(way.y);
  ship.flash = keys.includes('special');
  const grip = isStunned || tick < ship.slideUntil ? tuning.slide.grip : tuning.ship.grip;
  easeToward(ship, way, tuning.ship.speed, grip);
  if (!keys.includes('fire') || tick < ship.dashAt || (way.x === 0 && way.y === 0)) return;
  easeToward(ship, way, tuning.dash.speed, 1);
  ship.dashAt = tick + tuning.dash.restTicks;
  emitEvent(events, tick, 'charge', ship, { seat: ship.id });
}

function bump({ tuning, tick, events }: ArenaState, a: Ship, b: Ship): void {
  const impact = shove(a, b);
  if (impact < tuning.slide.impact) return;
  a.slideUntil = b.slideUntil = tick + tuning.slide.ticks;
  emitEvent(events, tick, 'bump', { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, { value: impact });
}

function stun(state: ArenaState, ship: Ship, hazard: Body): void {
  const { ticks, safeTicks, recoil } = state.tuning.stun;
  const gap = distance(ship, hazard) || 1;
  ship.vx = noNegativeZero((recoil * (ship.x - hazard.x)) / gap);
  ship.vy = noNegativeZero((recoil * (ship.y - hazard.y)) / gap);
  ship.stunnedUntil = state.tick + ticks;
  ship.safeUntil = ship.stunnedUntil + safeTicks;
  emitEvent(state.events, state.tick, 'crash', ship, { seat: ship.id, value: spill(state, ship) });
}

/** The nearest of the ships that touch a goal takes it, so that no seat has an edge. */
function takerOf({ tick }: ArenaState, goal: Goal, ships: readonly Ship[]): Ship | undefined {
  let taker: Ship | undefined;
  if (tick < goal.landsAt) return undefined;
  for (const ship of ships) {
    if (!overlap(ship, goal) || tick < ship.stunnedUntil) continue;
    if (!taker || distance(ship, goal) < distance(taker, goal)) taker = ship;
  }
  return taker;
}

function takeGoals(state: ArenaState, ships: readonly Ship[]): void {
  const { tick, endTick, events } = state;
  for (const goal of state.goals) {
    const ship = takerOf(state, goal, ships);
    if (!ship) continue;
    // Spilled points are never doubled, or it would pay to spill one's own.
    const value = goal.spilled ?? (endTick - tick < DOUBLE_TICKS ? 2 : 1);
    ship.score += value;
    emitEvent(events, tick, 'goal', goal, { seat: ship.id, value });
    state.goals = state.goals.filter((other) => other !== goal);
    if (goal.spilled === undefined) addGoal(state);
  }
}

export function tick(state: ArenaState, keys: HeldKeys): void {
  const { field, events } = state;
  expireEvents(events, ++state.tick);
  const ships = state.ships.filter(({ left }) => !left);
  for (const ship of ships) {
    steer(state, ship, keys[ship.id] ?? []);
    drift(ship, TICK_SECONDS);
  }
  for (const a of ships) for (const b of ships) if (a.id < b.id && overlap(a, b)) bump(state, a, b);
  for (const ship of ships) keepInside(ship, field, EDGE_BOUNCE);
  for (const goal of state.goals) if (goal.landsAt === state.tick) goal.vx = goal.vy = 0;
  for (const piece of [...state.hazards, ...state.goals]) {
    drift(piece, TICK_SECONDS);
    keepInside(piece, field);
  }
  for (const ship of ships) {
    const hazard = state.tick >= ship.safeUntil && state.hazards.find((each) => overlap(ship, each));
    if (hazard) stun(state, ship, hazard);
  }
  takeGoals(state, ships);
  if (state.endTick - state.tick === DOUBLE_TICKS)
    emitEvent(events, state.tick, 'level', { x: field.width / 2, y: field.height / 2 }, { value: 2 });
}
