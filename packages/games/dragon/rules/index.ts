import {
  createEvents,
  createStream,
  expireEvents,
  hashText,
  rankScores,
  TICKS_PER_SECOND,
  type HeldKeys,
  type Point,
  type Ranking,
  defineRules,
  type Setup,
} from 'fairground/game';
import { dragonSpec, type DragonOptions } from '../spec.ts';
import { packCavern } from '../map.ts';
import { digCavern } from './cavern.ts';
import { tendEggs } from './egg.ts';
import { breathe, moveBreaths } from './fire.ts';
import { DRAGON_RADIUS, fly, headingOf } from './flight.ts';
import { hunt } from './hatchling.ts';
import { centreOf } from './rock.ts';
import { scheduleEggs } from './route.ts';
import { lookAround, unexplored } from './sight.ts';
import { countEggs, flyingDragons, stateSchema, type Dragon, type DragonState } from './state.ts';
import { TUNING, tuningSchema, type Tuning } from './tuning.ts';
import { buildStage, view } from './view.ts';

/** Pixels between dragons that start side by side. */
const START_SPACING = 84;

function createDragon(seat: number, players: number, start: Point, life: number): Dragon {
  return {
    id: seat,
    x: start.x + (seat - (players - 1) / 2) * START_SPACING,
    y: start.y,
    vx: 0,
    vy: 0,
    radius: DRAGON_RADIUS,
    life,
    facing: 'right',
    fireAt: 0,
    safeUntil: 0,
    holdsFire: false,
  };
}

function setup({ tuning, layoutSeed, players }: Setup<DragonOptions, Tuning>): DragonState {
  const cavern = digCavern(createStream(layoutSeed, 'cavern'));
  const map = packCavern(cavern.grid);
  const start = centreOf(cavern.grid, cavern.start);
  const state: DragonState = {
    tuning,
    map,
    tick: 0,
    dragons: Array.from({ length: players }, (_, seat) => createDragon(seat, players, start, tuning.life)),
    eggs: scheduleEggs(createStream(layoutSeed, 'route'), cavern, tuning),
    hatchlings: [],
    breaths: [],
    explored: unexplored(map),
    events: createEvents(),
  };
  for (const dragon of state.dragons) lookAround(state, dragon);
  return state;
}

function tick(state: DragonState, held: HeldKeys): void {
  expireEvents(state.events, ++state.tick);
  for (const dragon of flyingDragons(state)) {
    const keys = held[dragon.id] ?? [];
    const heading = headingOf(keys);
    fly(state, dragon, heading);
    breathe(state, dragon, heading, keys.includes('fire'));
    lookAround(state, dragon);
  }
  moveBreaths(state);
  hunt(state);
  tendEggs(state);
}

function sharedScores(state: DragonState): number[] {
  return state.dragons.map(() => countEggs(state, 'eaten'));
}

/** The time is that of the last egg scored, so giving up early gains nothing. */
function rank(
  state: DragonState,
  { options, restarted }: { options: DragonOptions; restarted: boolean },
): Ranking | undefined {
  if (restarted && options.cavern === 'random') return undefined;
  const ticks = Math.max(
    0,
    ...state.eggs.map(({ fate, meal }) => (fate === 'eaten' && meal ? meal.tick : 0)),
  );
  return rankScores(options.cavern, sharedScores(state), Math.round((1000 * ticks) / TICKS_PER_SECOND));
}

export const dragonRules = defineRules(dragonSpec, {
  tuning: { schema: tuningSchema, current: TUNING },
  state: stateSchema,
  sharedLayout: ({ cavern }, day) => (cavern === 'daily' ? hashText(`dragon:${day}`) : undefined),
  nextMatch: () => ({ keepLayout: true }),
  setup,
  tick,
  leave(state, seat) {
    // A lone dragon stays, so that the match ends as one that was left, not as one that was lost.
    const dragon = state.dragons[seat];
    if (dragon && state.dragons.length > 1) dragon.life = 0;
  },
  isOut: ({ dragons }, seat) => dragons[seat]?.life === 0,
  isFinished: (state) => countEggs(state, 'waiting') === 0 || state.dragons.every(({ life }) => life === 0),
  scoreboard: (state) => ({ scores: sharedScores(state), winner: null }),
  rank,
  deaths: ({ events }) => events.recent.filter(({ kind }) => kind === 'fall'),
  view,
  stage: { key: () => 'cavern', build: buildStage },
});
