import { emitEvent, distance, drift, firstWall, timeToTouch, type Point } from 'fairground/game';
import { directionOf, slide, veer } from './flight.ts';
import { facesNear, gridOf, isClearBetween, TICK_SECONDS } from './rock.ts';
import { FIRST_ID, type Breath, type Dragon, type DragonState } from './state.ts';

/** A fireball burns what is within this, but only its core stops at rock, so it skims along a floor. */
const FIREBALL_RADIUS = 24;
const CORE_RADIUS = 6;
const SMOKE_RADIUS = 12;
/** Pixels a second, on top of the dragon's own speed. */
const SMOKE_SPEED = 110;
/** Keys give only eight directions, so a fireball is aimed at a hatchling within 55° of its way. This is the cosine. */
const AIM_CONE = 0.57;

/** The way the keys point, or else the way the dragon faces. */
function aimOf(dragon: Dragon, heading: Point): Point {
  return heading.x !== 0 || heading.y !== 0 ? heading : { x: dragon.facing === 'left' ? -1 : 1, y: 0 };
}

function aimAtPrey({ hatchlings, map, tuning }: DragonState, dragon: Dragon, aim: Point): Point {
  let [best, range] = [aim, tuning.fireSpeed * tuning.fireTicks * TICK_SECONDS];
  for (const hatchling of hatchlings) {
    const gap = distance(dragon, hatchling);
    const lead = gap / tuning.fireSpeed;
    const way = directionOf(
      hatchling.x + hatchling.vx * lead - dragon.x,
      hatchling.y + hatchling.vy * lead - dragon.y,
    );
    const isAhead = way.x * aim.x + way.y * aim.y >= AIM_CONE;
    if (gap < range && isAhead && isClearBetween(gridOf(map), dragon, hatchling)) [best, range] = [way, gap];
  }
  return best;
}

function exhale(state: DragonState, dragon: Dragon, heading: Point): void {
  const { tick, tuning } = state;
  const { id: seat, x, y, vx, vy } = dragon;
  const aim = aimOf(dragon, heading);
  const isCharged = tick >= dragon.fireAt;
  const kind = isCharged ? 'fireball' : 'smoke';
  const radius = isCharged ? FIREBALL_RADIUS : SMOKE_RADIUS;
  const until = tick + (isCharged ? tuning.fireTicks : tuning.smokeTicks);
  const breath: Breath = { id: FIRST_ID[kind] + seat, kind, seat, x, y, vx, vy, radius, until };
  if (isCharged) {
    dragon.fireAt = tick + tuning.rechargeTicks;
    veer(breath, aimAtPrey(state, dragon, aim), tuning.fireSpeed, 1);
  } else {
    breath.vx += aim.x * SMOKE_SPEED;
    breath.vy += aim.y * SMOKE_SPEED;
  }
  state.breaths = [...state.breaths.filter(({ id }) => id !== breath.id), breath];
  emitEvent(state.events, tick, isCharged ? 'fire' : 'smoke', dragon, { seat });
}

/** One breath a press. */
export function breathe(state: DragonState, dragon: Dragon, heading: Point, holdsFire: boolean): void {
  if (state.tick === dragon.fireAt)
    emitEvent(state.events, state.tick, 'recharge', dragon, { seat: dragon.id });
  if (holdsFire && !dragon.holdsFire) exhale(state, dragon, heading);
  dragon.holdsFire = holdsFire;
}

/** Says whether it is still burning. */
function moveFireball(state: DragonState, fireball: Breath): boolean {
  const { tick, events } = state;
  const core = { ...fireball, radius: CORE_RADIUS };
  const wall = firstWall(core, facesNear(gridOf(state.map), core), TICK_SECONDS);
  const seconds = wall?.seconds ?? TICK_SECONDS;
  const victim = state.hatchlings.find((hatchling) => timeToTouch(fireball, hatchling) <= seconds);
  drift(fireball, seconds);
  if (victim) {
    state.hatchlings = state.hatchlings.filter((hatchling) => hatchling !== victim);
    emitEvent(events, tick, 'slay', victim, { seat: fireball.seat });
  } else if (wall || tick >= fireball.until) emitEvent(events, tick, 'scorch', fireball);
  else return true;
  return false;
}

export function moveBreaths(state: DragonState): void {
  state.breaths = state.breaths.filter((breath) => {
    if (breath.kind === 'fireball') return moveFireball(state, breath);
    slide(state, breath);
    return state.tick < breath.until;
  });
}
