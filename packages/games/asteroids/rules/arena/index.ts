import {
  ARENA_COLUMNS,
  arenaField,
  createEvents,
  createStream,
  defineRules,
  EVENT_COLUMNS,
  highestWins,
  LIMITS,
  startPlace,
  TICKS_PER_SECOND,
  viewEvents,
  type Setup,
} from 'fairground/game';
import {
  ASTEROIDS_ARENA_SECONDS,
  ASTEROIDS_EVENTS,
  asteroidsSpec,
  type AsteroidsEntity,
  type AsteroidsOptions,
  type AsteroidsView,
} from '../../spec.ts';
import { DEGREE } from '../field.ts';
import { arenaRivals } from './rivals.ts';
import { topUpRocks } from './rocks.ts';
import { stateSchema, TUNING, tuningSchema, type ArenaState, type Ship, type Tuning } from './state.ts';
import { tick } from './tick.ts';

const UP = 270;

function setup({ options, tuning, players, layoutSeed }: Setup<AsteroidsOptions, Tuning>): ArenaState {
  const field = arenaField(players);
  const state: ArenaState = {
    tuning,
    luck: createStream(layoutSeed, 'rocks'),
    field,
    tick: 0,
    endTick: (options.seconds ?? ASTEROIDS_ARENA_SECONDS) * TICKS_PER_SECOND,
    ships: Array.from({ length: players }, (_, seat) => ({
      id: seat,
      ...startPlace(field, seat, players),
      vx: 0,
      vy: 0,
      radius: tuning.ship.radius,
      angle: UP,
      thrust: false,
      flash: false,
      left: false,
      score: 0,
      firesAt: 0,
      stunnedUntil: 0,
      safeUntil: tuning.ship.safeTicks,
    })),
    rocks: [],
    shots: [],
    events: createEvents(),
    nextId: LIMITS.arenaShips,
  };
  while (topUpRocks(state));
  return state;
}

function viewShip(ship: Ship): AsteroidsEntity {
  const { id, x, y, vx, vy, radius, thrust, safeUntil, stunnedUntil, flash } = ship;
  const angle = ship.angle * DEGREE;
  return {
    id,
    x,
    y,
    vx,
    vy,
    radius,
    kind: 'ship',
    seat: id,
    angle,
    turn: 0,
    thrust,
    safeUntil,
    stunnedUntil,
    flash,
  };
}

function view({ tick, endTick, field, ships, rocks, shots, events }: ArenaState): AsteroidsView {
  const entities = ships.filter(({ left }) => !left).map(viewShip);
  for (const { id, x, y, vx, vy, radius } of rocks) entities.push({ id, x, y, vx, vy, radius, kind: 'rock' });
  for (const { id, x, y, vx, vy, radius, seat } of shots)
    entities.push({ id, x, y, vx, vy, radius, kind: 'shot', seat });
  return {
    tick,
    endTick,
    width: field.width,
    height: field.height,
    wave: 1,
    waveAt: 0,
    scores: ships.map(({ score }) => score),
    lives: ships.map(({ left }) => Number(!left)),
    entities: entities.sort((a, b) => a.id - b.id),
    events: viewEvents(events),
  };
}

const WHOLE = { step: 1 };
const FLAG = { values: [false, true] };

export const asteroidsArenaRules = defineRules(asteroidsSpec, {
  version: 3,
  plays: ({ mode }) => mode === 'arena',
  party: true,
  tuning: { schema: tuningSchema, current: TUNING },
  state: stateSchema,
  setup,
  tick,
  rivals: arenaRivals,
  leave({ ships }, seat) {
    const ship = ships[seat];
    if (ship) ship.left = true;
  },
  isFinished: ({ tick, endTick }) => tick >= endTick,
  scoreboard: ({ ships }) => highestWins(ships.map(({ score }) => score)),
  deaths: ({ events }) => events.recent.filter(({ kind }) => kind === 'crash'),
  view,
  tables: {
    entities: {
      ...ARENA_COLUMNS,
      angle: { step: 45 * DEGREE },
      thrust: FLAG,
      kind: { values: ['ship', 'rock', 'shot'] },
      radius: WHOLE,
      seat: WHOLE,
      flash: FLAG,
      stunnedUntil: WHOLE,
      safeUntil: WHOLE,
      turn: WHOLE,
    },
    events: { kind: { values: ASTEROIDS_EVENTS }, ...EVENT_COLUMNS },
  },
});
