import { createStream, createGame, random, type Point } from '@fairground/engine';
import { hashText, type Key } from '@fairground/protocol';
import type { DragonOptions, DragonView } from '../spec.ts';
import { PlayedMatch } from '../../testing/play.ts';
import { dragonRules } from '../rules/index.ts';
import type { DragonState, Egg } from '../rules/state.ts';
import { TUNING } from '../rules/tuning.ts';
import { Navigator } from './pilot.ts';

export const dragonGame = createGame(dragonRules);

export function start(options: Partial<DragonOptions> = {}, seed?: string) {
  const played = new PlayedMatch(dragonGame, { options, seed });
  const state = played.state as DragonState;
  return {
    played,
    state,
    dragon: state.dragons[0],
    view: () => played.match.view() as DragonView,
    hold(keys: Key[], ticks: number, seat = 0) {
      played.apply({ type: 'keys', seat, keys });
      played.step(ticks);
    },
    stepTo: (tick: number) => played.step(tick - state.tick),
    put: ({ x, y }: Point, seat = 0) => Object.assign(state.dragons[seat], { x, y, vx: 0, vy: 0 }),
  };
}

export function layOut(seed: number | string, players = 1) {
  const layoutSeed = hashText(`cavern ${seed}`);
  const options = { cavern: 'random', seats: players } as const;
  return dragonRules.setup({ options, tuning: TUNING, seed: layoutSeed, layoutSeed, players });
}

export interface Habits {
  /** Which of the eggs that are left to go for. The route's next by default. */
  choose?(eggs: Egg[], state: DragonState, navigator: Navigator): Egg;
  /** Ticks between changes of keys. */
  reaction?: number;
  /** The share of those changes in which it lets go of every key, and in which it holds a wrong one. */
  dawdling?: number;
  fumbling?: number;
  /** Ticks for which it does nothing, at the start and after each egg. */
  breather?: number;
  isHasty?: boolean;
}

/** Plays a cavern to its end with nothing but keys. */
export function flyCavern(state: DragonState, habits: Habits = {}) {
  const { choose = ([next]) => next, reaction = 4, dawdling = 0, fumbling = 0, breather = 0 } = habits;
  const navigator = new Navigator(state.map);
  const luck = createStream(state.map.rock.slice(700, 764), 'pilot');
  const [dragon] = state.dragons;
  let [target, restUntil] = [undefined as Egg | undefined, 0];
  while (!dragonRules.isFinished(state)) {
    const eggs = state.eggs.filter(({ fate }) => fate === 'waiting');
    if (target?.fate !== 'waiting')
      [target, restUntil] = [choose(eggs, state, navigator), state.tick + breather];
    let keys = navigator.keysToEat(dragon, target, habits.isHasty || state.tick >= target.ripeAt);
    const slip = dawdling + fumbling > 0 ? random(luck) : 1;
    if (state.tick < restUntil || slip < dawdling) keys = [];
    else if (slip < dawdling + fumbling) keys = [(['up', 'left', 'right'] as const)[state.tick % 3]];
    for (let tick = 0; tick < reaction && !dragonRules.isFinished(state); tick++)
      dragonRules.tick(state, [keys]);
  }
  return state;
}
