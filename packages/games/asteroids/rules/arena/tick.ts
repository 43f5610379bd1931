import {
  atan2,
  cheapest,
  directionOf,
  distance,
  drift,
  easeToward,
  emitEvent,
  expireEvents,
  highestWins,
  keepInside,
  overlap,
  shortWay,
  shove,
  steadyVelocity,
  TAU,
  wrap,
  type Body,
  type HeldKeys,
  type Key,
} from 'fairground/game';
import { DEGREE, FULL_TURN, TICK_SECONDS } from '../field.ts';
import { breakRock, topUpRocks } from './rocks.ts';
import { exposedShips, type ArenaState, type Ship, type Shot } from './state.ts';

/** The share of its speed that a ship keeps off an edge. */
const EDGE_BOUNCE = 0.3;

function aim(state: ArenaState, ship: Ship): number {
  const { speed, ticks, assist } = state.tuning.shot;
  const nose = ship.angle * DEGREE;
  const bearing = ({ x, y }: Body): number => atan2(y - ship.y, x - ship.x);
  const target = cheapest(state.rocks, (body) => {
    const gap = distance(ship, body);
    const isInRange = gap - body.radius < speed * ticks * TICK_SECONDS;
    return isInRange && Math.abs(shortWay(nose, bearing(body), TAU)) <= assist * DEGREE ? gap : Infinity;
  });
  return target ? bearing(target) : nose;
}

function fire(state: ArenaState, ship: Ship): void {
  const { radius, speed, ticks, reloadTicks } = state.tuning.shot;
  const { id: seat, x, y } = ship;
  const velocity = steadyVelocity(aim(state, ship), speed);
  state.shots.push({ id: state.nextId++, x, y, ...velocity, radius, seat, endsAt: state.tick + ticks });
  ship.firesAt = state.tick + reloadTicks;
}

function fly(state: ArenaState, ship: Ship, keys: readonly Key[]): void {
  const { speed, grip } = state.tuning.ship;
  const isWreck = state.tick < ship.stunnedUntil;
  const way = directionOf(isWreck ? [] : keys);
  ship.flash = keys.includes('special');
  ship.thrust = way.x !== 0 || way.y !== 0;
  if (ship.thrust) ship.angle = wrap(Math.round(atan2(way.y, way.x) / DEGREE), FULL_TURN);
  easeToward(ship, way, speed, grip);
  if (!isWreck && keys.includes('fire') && state.tick >= ship.firesAt) fire(state, ship);
  drift(ship, TICK_SECONDS);
}

/** It comes back where it was hit, so that its player never has to look for it. */
function wreck({ tuning, tick, events }: ArenaState, ship: Ship): void {
  ship.stunnedUntil = tick + tuning.ship.wreckTicks;
  ship.safeUntil = ship.stunnedUntil + tuning.ship.safeTicks;
  emitEvent(events, tick, 'crash', ship, { seat: ship.id });
}

/** Says whether the shot hit. `leader` is the seat that led when the tick began. */
function land(state: ArenaState, shot: Shot, leader: number | null): boolean {
  const { ships, tick, tuning, events } = state;
  const owner = ships[shot.seat];
  const rock = state.rocks.find((each) => overlap(shot, each));
  // A ship that cannot be hit cannot hit another.
  const targets = owner && tick >= owner.safeUntil ? ships : [];
  const ship = targets.find(
    (each) => each !== owner && overlap(shot, each) && !each.left && tick >= each.safeUntil,
  );
  if (owner && rock) owner.score += breakRock(state, rock);
  else if (owner && ship) {
    const value = ship.id === leader ? tuning.bounty.leader : tuning.bounty.ship;
    owner.score += value;
    wreck(state, ship);
    emitEvent(events, tick, 'extra', ship, { seat: owner.id, value });
  }
  return rock !== undefined || ship !== undefined;
}

export function tick(state: ArenaState, keys: HeldKeys): void {
  const { field } = state;
  expireEvents(state.events, ++state.tick);
  const ships = state.ships.filter(({ left }) => !left);
  for (const ship of ships) fly(state, ship, keys[ship.id] ?? []);
  for (const a of ships) for (const b of ships) if (a.id < b.id && overlap(a, b)) shove(a, b);
  for (const ship of ships) keepInside(ship, field, EDGE_BOUNCE);
  for (const rock of state.rocks) {
    drift(rock, TICK_SECONDS);
    keepInside(rock, field);
  }
  const { winner: leader } = highestWins(state.ships.map(({ score }) => score));
  state.shots = state.shots.filter((shot) => {
    drift(shot, TICK_SECONDS);
    return state.tick < shot.endsAt && shot.y > field.top && !land(state, shot, leader);
  });
  for (const ship of exposedShips(state)) {
    const rock = state.rocks.find((each) => overlap(ship, each));
    if (!rock) continue;
    breakRock(state, rock);
    wreck(state, ship);
  }
  if (state.tick % state.tuning.rocks.everyTicks === 0) topUpRocks(state);
}
