import type { Body } from 'fairground/game';
import { dropWhere, firstTouched } from './field.ts';
import { breakRock } from './rock.ts';
import { downSaucer } from './saucer.ts';
import { award, wreck } from './ship.ts';
import { type AsteroidsState, type Ship, type Shot } from './state.ts';

function exposedShips(state: AsteroidsState): Ship[] {
  return state.ships.filter(({ status, safeUntil }) => status === 'flying' && state.tick >= safeUntil);
}

/** `by` is the ship that earns the points, if one does. */
function destroy(state: AsteroidsState, target: Body, by?: Ship): void {
  const ship = state.ships.find((candidate) => candidate === target);
  if (ship) return wreck(state, ship);
  const saucer = state.saucers.find((candidate) => candidate === target);
  const points = saucer ? downSaucer(state, saucer, by?.id) : breakRock(state, target);
  if (by) award(state, by, points);
}

/** Says whether the shot hit. A ship's shots spare the other ships, and a saucer's spare the other saucers. */
function land(state: AsteroidsState, shot: Shot): boolean {
  const owner = shot.seat === undefined ? undefined : state.ships[shot.seat];
  const target = firstTouched<Body>(shot, state.rocks, owner ? state.saucers : exposedShips(state));
  if (target) destroy(state, target, owner);
  return target !== undefined;
}

/** Settles all that will touch during this tick. Call it before anything moves. */
export function settleHits(state: AsteroidsState): void {
  dropWhere(state.shots, (shot) => land(state, shot));
  for (const ship of exposedShips(state)) {
    const target = firstTouched<Body>(ship, state.rocks, state.saucers);
    if (!target) continue;
    destroy(state, target, ship);
    wreck(state, ship);
  }
  for (const saucer of state.saucers) {
    const rock = firstTouched(saucer, state.rocks);
    if (!rock) continue;
    destroy(state, rock);
    destroy(state, saucer);
  }
}
