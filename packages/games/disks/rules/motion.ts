import {
  emitEvent,
  bounceApart,
  bounceOffWall,
  drift,
  firstWall,
  nearestOnWall,
  noNegativeZero,
  TICKS_PER_SECOND,
  timeToHit,
  timeToTouch,
  type Key,
  type Wall,
} from 'fairground/game';
import type { DiskPiece } from '../spec.ts';
import { BOX, flyingShips, type DisksState, type Ship } from './state.ts';

/** More than a ship at the highest speed that classic allows can have. Past it, the rest of the tick is lost. */
const MAX_CONTACTS_PER_TICK = 200;
/** A softer bounce (px/s) emits no event, or leaning on a wall would emit one each tick. */
const AUDIBLE_IMPACT = 40;
/** Below this speed (px/s), drag stops a coasting ship. */
const STALL_SPEED = 2;

interface Contact {
  seconds: number;
  resolve(): void;
}

function accelerate({ tuning }: DisksState, speed: number, push: number): number {
  if (push === 0 && tuning.drag > 0 && Math.abs(speed) < STALL_SPEED) return 0;
  return noNegativeZero(speed * (1 - tuning.drag) + (push * tuning.thrust) / TICKS_PER_SECOND);
}

export function steer(state: DisksState, ship: Ship, keys: readonly Key[]): void {
  ship.pushX = Number(keys.includes('right')) - Number(keys.includes('left'));
  ship.pushY = Number(keys.includes('down')) - Number(keys.includes('up'));
  ship.vx = accelerate(state, ship.vx, ship.pushX);
  ship.vy = accelerate(state, ship.vy, ship.pushY);
}

function takeGoal({ tuning, tick, events }: DisksState, ship: Ship, goal: DiskPiece): void {
  const seat = ship.id;
  ship.score++;
  if (tuning.streakGoals === 0) return emitEvent(events, tick, 'goal', goal, { seat });
  ship.streakUntil = tick + tuning.streakTicks;
  emitEvent(events, tick, 'goal', goal, { seat, value: ++ship.streak });
  if (ship.streak < tuning.streakGoals) return;
  ship.streak = 0;
  ship.chargedUntil = tick + tuning.chargeTicks;
  emitEvent(events, tick, 'charge', ship, { seat });
}

function touch(state: DisksState, ship: Ship, piece: DiskPiece): void {
  const { tuning, tick, events } = state;
  state.pieces = state.pieces.filter((other) => other !== piece);
  if (piece.kind === 'goal') return takeGoal(state, ship, piece);
  if (tick < ship.chargedUntil) return emitEvent(events, tick, 'smash', piece, { seat: ship.id });
  ship.streak = 0;
  ship.safeUntil = tick + tuning.safeTicks;
  emitEvent(events, tick, 'crash', ship, { seat: ship.id, value: --ship.lives });
}

function bounceShip({ tick, events }: DisksState, ship: Ship, wall: Wall): void {
  const value = bounceOffWall(ship, wall);
  if (value >= AUDIBLE_IMPACT)
    emitEvent(events, tick, 'bounce', nearestOnWall(ship, wall), { seat: ship.id, value });
}

function bumpShips({ tick, events }: DisksState, a: Ship, b: Ship): void {
  const value = bounceApart(a, b);
  const between = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
  if (value >= AUDIBLE_IMPACT) emitEvent(events, tick, 'bump', between, { value });
}

function firstContact(state: DisksState, walls: readonly Wall[], within: number): Contact | undefined {
  let first: Contact | undefined;
  const isFirst = (seconds: number): boolean => (first ? seconds < first.seconds : seconds <= within);
  const ships = flyingShips(state);
  for (const ship of ships) {
    const passesHazards = state.tick < ship.safeUntil && state.tick >= ship.chargedUntil;
    for (const piece of state.pieces) {
      const seconds = passesHazards && piece.kind === 'hazard' ? Infinity : timeToTouch(ship, piece);
      if (isFirst(seconds)) first = { seconds, resolve: () => touch(state, ship, piece) };
    }
    for (const other of ships) {
      const seconds = other.id > ship.id ? timeToHit(ship, other) : Infinity;
      if (isFirst(seconds)) first = { seconds, resolve: () => bumpShips(state, ship, other) };
    }
    const hit = firstWall(ship, walls, within);
    if (hit && isFirst(hit.seconds))
      first = { seconds: hit.seconds, resolve: () => bounceShip(state, ship, hit.wall) };
  }
  for (const piece of state.pieces) {
    const hit = firstWall(piece, walls, within);
    if (hit && isFirst(hit.seconds))
      first = { seconds: hit.seconds, resolve: () => bounceOffWall(piece, hit.wall) };
  }
  return first;
}

/** Moves everything through one tick, from each contact to the next, so that none is missed or taken out of turn. */
export function move(state: DisksState): void {
  const walls = [...BOX, ...state.walls];
  let left = 1 / TICKS_PER_SECOND;
  for (let contacts = 0; contacts < MAX_CONTACTS_PER_TICK; contacts++) {
    const contact = firstContact(state, walls, left);
    const seconds = contact?.seconds ?? left;
    for (const disk of [...flyingShips(state), ...state.pieces]) drift(disk, seconds);
    if (!contact) return;
    left -= seconds;
    contact.resolve();
  }
}
