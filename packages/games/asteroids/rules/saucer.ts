import { emitEvent, atan2, random, randomBetween, randomInt, randomItem, type Point } from 'fairground/game';
import type { SceneColor } from '../scene/index.ts';
import {
  along,
  DEGREE,
  dropWhere,
  FULL_TURN,
  HEIGHT,
  offset,
  pickClear,
  TICK_SECONDS,
  wholeVelocity,
  WIDTH,
} from './field.ts';
import { restartStream, flyingShips, type AsteroidsState, type Saucer } from './state.ts';
import type { Tuning } from './tuning.ts';

/** Pixels between a ship and the place where a saucer enters. */
const ENTRY_CLEARANCE = 160;

function shortened({ first, step, least }: Tuning['saucers']['gap'], times: number): number {
  return Math.max(least, first - step * times);
}

function bestScore({ ships }: AsteroidsState): number {
  return Math.max(...ships.map(({ score }) => score));
}

function nextShotAt({ tick, tuning, wave }: AsteroidsState): number {
  return tick + shortened(tuning.saucers.reload, wave - 1);
}

/** It flies to the further side. */
export function addSaucer(state: AsteroidsState, at: Point & { color?: SceneColor }, small: boolean): void {
  const { saucers } = state.tuning;
  state.saucers.push({
    id: state.nextId++,
    ...at,
    ...wholeVelocity(at.x < WIDTH / 2 ? saucers.speed : -saucers.speed, 0),
    radius: saucers[small ? 'small' : 'large'].radius,
    small,
    firesAt: nextShotAt(state),
    turnsAt: state.tick + randomInt(state.luck.saucers, saucers.zigZagTicks),
  });
}

/** Sends one when there has been none for a while. The better the score, the likelier that it is small. */
export function sendSaucer(state: AsteroidsState): void {
  const { luck, tuning } = state;
  if (state.saucers.length > 0 || state.rocks.length === 0) return;
  if (++state.quietTicks < shortened(tuning.saucers.gap, state.saucersSent)) return;
  state.quietTicks = 0;
  restartStream(state, 'saucers', String(++state.saucersSent));
  const onSide = (): Point => ({
    x: randomItem(luck.saucers, [0, WIDTH - 1]),
    y: randomInt(luck.saucers, HEIGHT),
  });
  const small = random(luck.saucers) * tuning.saucers.allSmallFrom < bestScore(state);
  addSaucer(state, pickClear(onSide, flyingShips(state), ENTRY_CLEARANCE), small);
}

/** Degrees. */
function aim(state: AsteroidsState, saucer: Saucer): number {
  const { saucers: luck } = state.luck;
  const { aimError, sharpAimError, sharpFrom } = state.tuning.saucers;
  const ships = flyingShips(state);
  if (!saucer.small || ships.length === 0) return randomBetween(luck, 0, FULL_TURN);
  const { x, y } = offset(saucer, randomItem(luck, ships));
  const error = bestScore(state) >= sharpFrom ? sharpAimError : aimError;
  return atan2(y, x) / DEGREE + randomBetween(luck, -error, error);
}

function fire(state: AsteroidsState, saucer: Saucer): void {
  const { saucers, shot } = state.tuning;
  const velocity = along(aim(state, saucer), saucers.shotSpeed);
  saucer.firesAt = nextShotAt(state);
  state.shots.push({
    id: state.nextId++,
    x: saucer.x,
    y: saucer.y,
    ...wholeVelocity(velocity.x, velocity.y),
    radius: shot.radius,
    endsAt: state.tick + saucers.shotTicks,
  });
}

/** A saucer wraps at the top and the bottom, and is gone when it reaches the other side. */
export function flySaucers(state: AsteroidsState): void {
  const { climb, zigZagTicks } = state.tuning.saucers;
  dropWhere(state.saucers, ({ x, vx }) => {
    const next = x + vx * TICK_SECONDS;
    return next < 0 || next >= WIDTH;
  });
  for (const saucer of state.saucers) {
    if (state.tick >= saucer.firesAt) fire(state, saucer);
    if (state.tick < saucer.turnsAt) continue;
    const others = [-1, 0, 1].filter((way) => way !== Math.sign(saucer.vy));
    saucer.vy = wholeVelocity(0, randomItem(state.luck.saucers, others) * climb).vy;
    saucer.turnsAt = state.tick + zigZagTicks;
  }
}

/** Gives the points that the saucer was worth. `seat` is whoever earns them. */
export function downSaucer(state: AsteroidsState, saucer: Saucer, seat: number | undefined): number {
  const { points } = state.tuning.saucers[saucer.small ? 'small' : 'large'];
  state.saucers = state.saucers.filter((other) => other !== saucer);
  emitEvent(state.events, state.tick, 'saucer', saucer, { seat, value: points });
  return points;
}
