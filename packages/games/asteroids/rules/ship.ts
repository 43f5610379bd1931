import { emitEvent, hypot, random, randomBetween, wrap, type Key, type Point } from 'fairground/game';
import { along, FULL_TURN, HEIGHT, isClear, TICK_SECONDS, wholeVelocity, WIDTH } from './field.ts';
import type { AsteroidsState, Ship } from './state.ts';
import type { Tuning } from './tuning.ts';

const UP = 270;
/** Pixels from the edges within which a ship never arrives, so that its pilot can find it. */
const ARRIVAL_MARGIN = 60;
/** px/s. A coasting ship stops below this, where it would otherwise creep for ever. */
const STANDSTILL = 0.5;

export function createShip(seat: number, home: Point, { radius, lives, safeTicks }: Tuning['ship']): Ship {
  return {
    id: seat,
    ...home,
    vx: 0,
    vy: 0,
    radius,
    status: 'flying',
    backAt: 0,
    home,
    angle: UP,
    turn: 0,
    thrust: false,
    safeUntil: safeTicks,
    heldFire: false,
    heldSpecial: false,
    jumps: 0,
    score: 0,
    lives,
  };
}

function steer(ship: Ship, keys: readonly Key[], { turn, thrust, drag, topSpeed }: Tuning['ship']): void {
  ship.turn = (keys.includes('right') ? turn : 0) - (keys.includes('left') ? turn : 0);
  ship.angle = wrap(ship.angle + ship.turn * TICK_SECONDS, FULL_TURN);
  ship.thrust = keys.includes('up');
  // Drag acts only while coasting, so that thrust gives its full acceleration up to the top speed.
  const push = ship.thrust
    ? along(ship.angle, thrust * TICK_SECONDS)
    : { x: -ship.vx * drag, y: -ship.vy * drag };
  const [vx, vy] = [ship.vx + push.x, ship.vy + push.y];
  const speed = hypot(vx, vy);
  const share = Math.min(1, topSpeed / speed);
  ship.vx = speed < STANDSTILL ? 0 : vx * share;
  ship.vy = speed < STANDSTILL ? 0 : vy * share;
}

function fire(state: AsteroidsState, ship: Ship): void {
  const { radius, speed, ticks, most } = state.tuning.shot;
  if (state.shots.filter(({ seat }) => seat === ship.id).length >= most) return;
  const [nose, muzzle] = [along(ship.angle, ship.radius), along(ship.angle, speed)];
  state.shots.push({
    id: state.nextId++,
    x: wrap(ship.x + nose.x, WIDTH),
    y: wrap(ship.y + nose.y, HEIGHT),
    ...wholeVelocity(ship.vx + muzzle.x, ship.vy + muzzle.y),
    radius,
    seat: ship.id,
    endsAt: state.tick + ticks,
  });
}

function jump(state: AsteroidsState, ship: Ship): void {
  ship.status = 'jumping';
  ship.backAt = state.tick + state.tuning.hyperspace.ticks;
  ship.jumps++;
  emitEvent(state.events, state.tick, 'jump', ship, { seat: ship.id });
}

export function wreck(state: AsteroidsState, ship: Ship): void {
  ship.status = 'wrecked';
  ship.backAt = state.tick + state.tuning.ship.respawnTicks;
  ship.lives--;
  emitEvent(state.events, state.tick, 'crash', ship, { seat: ship.id, value: ship.lives });
}

function anywhere({ luck }: AsteroidsState): Point {
  return {
    x: randomBetween(luck.ships, ARRIVAL_MARGIN, WIDTH - ARRIVAL_MARGIN),
    y: randomBetween(luck.ships, ARRIVAL_MARGIN, HEIGHT - ARRIVAL_MARGIN),
  };
}

function arrive(state: AsteroidsState, ship: Ship, { x, y }: Point): void {
  Object.assign(ship, {
    status: 'flying',
    x,
    y,
    vx: 0,
    vy: 0,
    turn: 0,
    thrust: false,
  } satisfies Partial<Ship>);
  emitEvent(state.events, state.tick, 'arrive', ship, { seat: ship.id });
}

function endJump(state: AsteroidsState, ship: Ship): void {
  const { riskStep, mostRisk } = state.tuning.hyperspace;
  arrive(state, ship, anywhere(state));
  if (random(state.luck.ships) < Math.min(mostRisk, riskStep * ship.jumps)) wreck(state, ship);
}

/** A crowded scene may never clear the ship's own spot, so after a while any clear one will do. */
function respawn(state: AsteroidsState, ship: Ship): void {
  const { patienceTicks, clearance, safeTicks } = state.tuning.ship;
  const spot = state.tick < ship.backAt + patienceTicks ? ship.home : anywhere(state);
  if (!isClear(spot, [...state.rocks, ...state.saucers], clearance)) return;
  arrive(state, ship, spot);
  ship.angle = UP;
  ship.jumps = 0;
  ship.safeUntil = state.tick + safeTicks;
}

export function flyShip(state: AsteroidsState, ship: Ship, keys: readonly Key[]): void {
  const [fires, jumps] = [keys.includes('fire'), keys.includes('special')];
  if (ship.status === 'flying') {
    steer(ship, keys, state.tuning.ship);
    if (fires && !ship.heldFire) fire(state, ship);
    if (jumps && !ship.heldSpecial) jump(state, ship);
  } else if (ship.lives > 0 && state.tick >= ship.backAt) {
    if (ship.status === 'jumping') endJump(state, ship);
    else respawn(state, ship);
  }
  [ship.heldFire, ship.heldSpecial] = [fires, jumps];
}

/** A pilot who is out still scores with the shots in flight, but does not come back. */
export function award(state: AsteroidsState, ship: Ship, points: number): void {
  const { extraEvery } = state.tuning.ship;
  const extras = Math.floor((ship.score + points) / extraEvery) - Math.floor(ship.score / extraEvery);
  ship.score += points;
  if (extras === 0 || ship.lives === 0) return;
  ship.lives += extras;
  emitEvent(state.events, state.tick, 'extra', ship, { seat: ship.id });
}
