import {
  createEvents,
  createStream,
  expireEvents,
  rankScores,
  wrap,
  type HeldKeys,
  defineRules,
  type Setup,
} from 'fairground/game';
import { asteroidsSpec, MAX_ASTEROIDS_SHIPS, type AsteroidsOptions } from '../spec.ts';
import { sceneFormat } from '../scene/format.ts';
import type { SceneLayout } from '../scene/schema.ts';
import { advance, CENTRE, dropWhere, WIDTH } from './field.ts';
import { settleHits } from './hits.ts';
import { addRock, addWaveRocks, advanceRocks, sendWave } from './rock.ts';
import { addSaucer, flySaucers, sendSaucer } from './saucer.ts';
import { createShip, flyShip } from './ship.ts';
import { stateSchema, type AsteroidsState } from './state.ts';
import { TUNING, tuningSchema, type Tuning } from './tuning.ts';
import { view } from './view.ts';

export { asteroidsArenaRules } from './arena/index.ts';

/** Pixels between the centres of ships that start side by side. */
const START_SPACING = 90;

/** The scene is the first wave. Its aliens all fly at once, as large saucers. */
function layOut(state: AsteroidsState, { score, lives, asteroids, aliens }: SceneLayout): void {
  for (const ship of state.ships) Object.assign(ship, { score, lives });
  for (const asteroid of asteroids) addRock(state, asteroid, asteroid.size);
  for (const alien of aliens) addSaucer(state, alien, false);
}

function setup({
  options: { scene },
  tuning,
  players,
  layoutSeed,
}: Setup<AsteroidsOptions, Tuning>): AsteroidsState {
  const { x, y } = scene?.ship ?? CENTRE;
  const state: AsteroidsState = {
    tuning,
    luck: {
      rocks: createStream(layoutSeed, 'rocks'),
      saucers: createStream(layoutSeed, 'saucers'),
      ships: createStream(layoutSeed, 'ships'),
    },
    apart: true,
    tick: 0,
    wave: 1,
    waveAt: 0,
    nextWaveAt: null,
    quietTicks: 0,
    saucersSent: 0,
    ships: Array.from({ length: players }, (_, seat) =>
      createShip(seat, { x: wrap(x + (seat - (players - 1) / 2) * START_SPACING, WIDTH), y }, tuning.ship),
    ),
    rocks: [],
    saucers: [],
    shots: [],
    events: createEvents(),
    nextId: MAX_ASTEROIDS_SHIPS,
  };
  if (scene) layOut(state, scene);
  else addWaveRocks(state);
  return state;
}

function tick(state: AsteroidsState, keys: HeldKeys): void {
  expireEvents(state.events, ++state.tick);
  dropWhere(state.shots, ({ endsAt }) => state.tick >= endsAt);
  for (const ship of state.ships) flyShip(state, ship, keys[ship.id] ?? []);
  flySaucers(state);
  settleHits(state);
  for (const ship of state.ships) if (ship.status === 'flying') advance(ship);
  advanceRocks(state);
  for (const saucer of state.saucers) advance(saucer);
  for (const shot of state.shots) advance(shot);
  sendSaucer(state);
  sendWave(state);
}

export const asteroidsRules = defineRules(asteroidsSpec, {
  version: 2,
  plays: ({ mode }) => mode !== 'arena',
  tuning: { schema: tuningSchema, current: TUNING },
  state: stateSchema,
  setup,
  tick,
  leave({ ships }, seat) {
    // A lone player's ship stays, so that the match ends as one that was left, not as one that was lost.
    const ship = ships[seat];
    if (!ship || ships.length === 1) return;
    ship.status = 'wrecked';
    ship.lives = 0;
  },
  isOut: ({ ships }, seat) => ships[seat]?.lives === 0,
  isFinished: ({ ships }) => ships.every(({ lives }) => lives === 0),
  // The ships fight on one side, so none of them wins.
  scoreboard: ({ ships }) => ({ scores: ships.map(({ score }) => score), winner: null }),
  rank: ({ ships }, { options }) =>
    options.scene
      ? undefined
      : rankScores(
          'waves',
          ships.map(({ score }) => score),
        ),
  deaths: ({ events }) => events.recent.filter(({ kind }) => kind === 'crash'),
  view,
  scenes: sceneFormat,
});
