import { createGame } from '@fairground/engine';
import type { AsteroidsOptions, AsteroidsView } from '../spec.ts';
import type { Key } from '@fairground/protocol';
import { PlayedMatch } from '../../testing/play.ts';
import { asteroidsRules } from '../rules/index.ts';
import type { AsteroidsState } from '../rules/state.ts';

const asteroids = createGame(asteroidsRules);

export function start(options: Partial<AsteroidsOptions> = {}, seed?: string) {
  const played = new PlayedMatch(asteroids, { options, seed });
  const state = played.state as AsteroidsState;
  const hold = (keys: Key[], ticks: number, seat = 0) => {
    played.apply({ type: 'keys', seat, keys });
    played.step(ticks);
  };
  return {
    played,
    state,
    ship: state.ships[0],
    view: () => played.match.view() as AsteroidsView,
    hold,
    /** Down for a tick, and up for a tick. */
    tap(key: Key, seat = 0) {
      hold([key], 1, seat);
      hold([], 1, seat);
    },
    rock(x: number, y: number, radius: number, vx = 0, vy = 0) {
      const rock = { id: state.nextId++, x, y, vx, vy, radius };
      state.rocks.push(rock);
      return rock;
    },
    /** Steps until the test passes, and gives the ticks that took. */
    until(test: () => unknown, most = 5000) {
      for (let ticks = 0; ticks <= most; ticks++) {
        if (test()) return ticks;
        played.step(1);
      }
      throw new Error(`It did not happen in ${most} ticks`);
    },
  };
}

/** A field on which no wave or saucer comes, and no ship is safe. */
export function emptyField(options: Partial<AsteroidsOptions> = {}, seed?: string) {
  const field = start(options, seed);
  Object.assign(field.state, { rocks: [], nextWaveAt: 1e9, quietTicks: -1e9 });
  for (const ship of field.state.ships) ship.safeUntil = 0;
  return field;
}
