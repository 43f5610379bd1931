import { distance, type Point } from 'fairground/game';
import type { CavernGrid } from '../map.ts';
import { directionOf, hurt, slide, veer } from './flight.ts';
import { cellAt, centreOf, gridOf, isClearBetween, nextCell, stepsTo } from './rock.ts';
import {
  countEggs,
  FIRST_ID,
  flyingDragons,
  type Dragon,
  type DragonState,
  type Hatchling,
} from './state.ts';

/** More than half a cell's cut corner, so that its centre is always in a cell of air. */
const HATCHLING_RADIUS = 16;
/** It picks its way this often, and flies straight in between, which keeps ticks and frames cheap. */
const THINK_TICKS = 12;
const AGILITY = 0.7;
/** Within this many pixels it goes straight for a dragon that it can see. */
const POUNCE_RANGE = 260;
/** It aims this many cells along its way, which rounds off the corners. */
const LOOK_AHEAD = 2;
/** Pixels a second: out of its shell, and back from a bite. */
const HOP_SPEED = 150;
const RECOIL_SPEED = 330;
/** Each is slower than the last by this share, in fours, so that a brood strings out instead of flying as one. */
const STRAGGLE = 0.06;
const STILL = { x: 0, y: 0 };

export function releaseHatchling(state: DragonState, { x, y }: Point): void {
  state.hatchlings.push({
    id: FIRST_ID.hatchling + countEggs(state, 'hatched'),
    x,
    y,
    vx: 0,
    vy: -HOP_SPEED,
    radius: HATCHLING_RADIUS,
    restUntil: state.tick + state.tuning.restTicks,
  });
}

function waypoint(grid: CavernGrid, scent: Uint16Array, hatchling: Hatchling, dragons: Dragon[]): Point {
  const prey = dragons.find(
    (dragon) => distance(dragon, hatchling) < POUNCE_RANGE && isClearBetween(grid, hatchling, dragon),
  );
  if (prey) return prey;
  let cell = cellAt(grid, hatchling);
  for (let step = 0; step < LOOK_AHEAD; step++) cell = nextCell(grid, scent, cell);
  return centreOf(grid, cell);
}

function think(state: DragonState): void {
  const [grid, dragons] = [gridOf(state.map), flyingDragons(state)];
  const scent = stepsTo(
    grid,
    dragons.map((dragon) => cellAt(grid, dragon)),
  );
  for (const hatchling of state.hatchlings) {
    const { x, y } = waypoint(grid, scent, hatchling, dragons);
    const heading = state.tick < hatchling.restUntil ? STILL : directionOf(x - hatchling.x, y - hatchling.y);
    veer(hatchling, heading, state.tuning.hatchlingSpeed * (1 - STRAGGLE * (hatchling.id % 4)), AGILITY);
  }
}

function bite(state: DragonState, hatchling: Hatchling): void {
  const { tick, tuning } = state;
  const dragon = state.dragons.find(
    (prey) =>
      prey.life > 0 && tick >= prey.safeUntil && distance(prey, hatchling) <= prey.radius + hatchling.radius,
  );
  if (!dragon) return;
  hurt(state, dragon, 'bite', tuning.biteDamage);
  dragon.safeUntil = tick + tuning.safeTicks;
  hatchling.restUntil = tick + tuning.restTicks;
  veer(hatchling, directionOf(hatchling.x - dragon.x, hatchling.y - dragon.y), RECOIL_SPEED, 1);
}

export function hunt(state: DragonState): void {
  if (state.hatchlings.length > 0 && state.tick % THINK_TICKS === 0) think(state);
  for (const hatchling of state.hatchlings) {
    slide(state, hatchling);
    if (state.tick >= hatchling.restUntil) bite(state, hatchling);
  }
}
