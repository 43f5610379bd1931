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
  DISK_ARENA_SECONDS,
  DISK_EVENTS,
  disksSpec,
  type DiskShip,
  type DisksOptions,
  type DisksView,
} from '../../spec.ts';
import { addGoal, addHazard } from './pieces.ts';
import { arenaRivals } from './rivals.ts';
import { stateSchema, TUNING, tuningSchema, type ArenaState, type Ship, type Tuning } from './state.ts';
import { tick } from './tick.ts';

function setup({ options, tuning, players, layoutSeed }: Setup<DisksOptions, Tuning>): ArenaState {
  const field = arenaField(players);
  const state: ArenaState = {
    tuning,
    places: createStream(layoutSeed, 'places'),
    field,
    tick: 0,
    endTick: (options.seconds ?? DISK_ARENA_SECONDS.whole) * TICKS_PER_SECOND,
    ships: Array.from({ length: players }, (_, seat) => ({
      id: seat,
      ...startPlace(field, seat, players),
      vx: 0,
      vy: 0,
      radius: tuning.ship.radius,
      score: 0,
      pushX: 0,
      pushY: 0,
      flash: false,
      left: false,
      dashAt: 0,
      slideUntil: 0,
      stunnedUntil: 0,
      safeUntil: tuning.stun.safeTicks,
    })),
    goals: [],
    hazards: [],
    events: createEvents(),
    nextId: LIMITS.arenaShips,
  };
  const countOf = ({ base, each }: Tuning['goals']): number => Math.round(base + each * players);
  while (state.hazards.length < countOf(tuning.hazards)) addHazard(state);
  while (state.goals.length < countOf(tuning.goals)) addGoal(state);
  return state;
}

function viewShip(ship: Ship): DiskShip {
  const { id, x, y, vx, vy, radius, pushX, pushY, safeUntil, stunnedUntil, dashAt, flash } = ship;
  return {
    id,
    kind: 'ship',
    seat: id,
    x,
    y,
    vx,
    vy,
    radius,
    pushX,
    pushY,
    streak: 0,
    streakUntil: 0,
    chargedUntil: 0,
    safeUntil,
    stunnedUntil,
    dashAt,
    flash,
  };
}

function view({ tick, endTick, field, ships, hazards, goals, events }: ArenaState): DisksView {
  const entities: DisksView['entities'] = ships.filter(({ left }) => !left).map(viewShip);
  for (const { id, x, y, vx, vy, radius } of hazards)
    entities.push({ id, kind: 'hazard', x, y, vx, vy, radius });
  for (const { id, x, y, vx, vy, radius, spilled } of goals)
    entities.push({ id, kind: 'goal', x, y, vx, vy, radius, ...(spilled && { spilled }) });
  return {
    tick,
    endTick,
    width: field.width,
    height: field.height,
    level: 1,
    scores: ships.map(({ score }) => score),
    lives: ships.map(({ left }) => Number(!left)),
    entities,
    events: viewEvents(events),
  };
}

const WHOLE = { step: 1 };

export const disksArenaRules = defineRules(disksSpec, {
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
  stage: { key: () => 0, build: () => ({ walls: [], streakGoals: 0, streakTicks: 0 }) },
  tables: {
    entities: {
      ...ARENA_COLUMNS,
      pushX: WHOLE,
      pushY: WHOLE,
      dashAt: WHOLE,
      kind: { values: ['ship', 'goal', 'hazard'] },
      radius: WHOLE,
      spilled: WHOLE,
      flash: { values: [false, true] },
      stunnedUntil: WHOLE,
      safeUntil: WHOLE,
      seat: WHOLE,
      streak: WHOLE,
      streakUntil: WHOLE,
      chargedUntil: WHOLE,
    },
    events: { kind: { values: DISK_EVENTS }, ...EVENT_COLUMNS },
  },
});
