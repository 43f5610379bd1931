// Where power-ups come from.
import { createStream, randomInt, type Point } from 'fairground/game';
import { EMPTY, STEEL, TOP, type Power } from './constants.ts';
import { centreOf } from './grid.ts';
import type { State } from './state.ts';

const HIDDEN_POWERS: Power[] = [
  'wide',
  'wide',
  'multiball',
  'multiball',
  'multiball',
  'laser',
  'laser',
  'slow',
  'life',
];
const CAPSULE_RADIUS = 15;
const FALL_SPEED = 170;
const TICKS_BEFORE_HELP = 600;

/** Each level has its own stream, so a tournament's players find the same capsules however they play. */
export function hidePowers(state: State): void {
  const stream = createStream(state.layoutSeed, `level ${state.level}`);
  const cells = [...state.bricks].flatMap((brick, cell) =>
    brick === EMPTY || brick === STEEL ? [] : [cell],
  );
  state.powerCells = HIDDEN_POWERS.flatMap(() => cells.splice(randomInt(stream, cells.length), 1));
}

function dropCapsule(state: State, { x, y }: Point, power: Power): void {
  state.capsules.push({
    kind: 'capsule',
    id: state.nextId++,
    x,
    y,
    vx: 0,
    vy: FALL_SPEED,
    radius: CAPSULE_RADIUS,
    power,
  });
}

export function dropHiddenPower(state: State, cell: number): void {
  const index = state.powerCells.indexOf(cell);
  if (index >= 0) dropCapsule(state, centreOf(cell), HIDDEN_POWERS[index]);
}

/** Hunting the last bricks is dull, so a long time without a hit brings a laser. */
export function dropHelpIfDue(state: State): void {
  const waited = state.tick - state.damageTick;
  if (waited === 0 || waited % TICKS_BEFORE_HELP !== 0) return;
  const { x } = centreOf(state.bricks.search(/[^.#]/));
  dropCapsule(state, { x, y: TOP + CAPSULE_RADIUS }, 'laser');
}
