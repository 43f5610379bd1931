import {
  emitEvent,
  createEvents,
  createStream,
  expireEvents,
  highestWins,
  rankScores,
  viewEvents,
  type HeldKeys,
  defineRules,
  type Setup,
  type Scoreboard,
} from 'fairground/game';
import { disksSpec, MAX_DISK_SHIPS, type DiskShip, type DisksOptions, type DisksView } from '../spec.ts';
import { startLevel } from './level.ts';
import { move, steer } from './motion.ts';
import { raceRivals } from './rivals.ts';
import { flyingShips, HEIGHT, stateSchema, WIDTH, type DisksState, type Ship } from './state.ts';
import { TUNING, tuningSchema, type Tuning } from './tuning.ts';

export { disksArenaRules } from './arena/index.ts';

/** Pixels between the centres of ships that start side by side. */
const START_SPACING = 110;

function createShip(seat: number, players: number, { shipRadius, lives, safeTicks }: Tuning['arcade']): Ship {
  return {
    id: seat,
    x: WIDTH / 2 + (seat - (players - 1) / 2) * START_SPACING,
    y: HEIGHT / 2,
    vx: 0,
    vy: 0,
    radius: shipRadius,
    score: 0,
    lives,
    pushX: 0,
    pushY: 0,
    streak: 0,
    streakUntil: 0,
    safeUntil: safeTicks,
    chargedUntil: 0,
  };
}

function setup({ options, tuning: modes, players, layoutSeed }: Setup<DisksOptions, Tuning>): DisksState {
  const tuning = options.mode === 'classic' ? modes.classic : modes.arcade;
  const state: DisksState = {
    tuning,
    places: createStream(layoutSeed, 'places'),
    apart: true,
    tick: 0,
    level: 0,
    ships: Array.from({ length: players }, (_, seat) => createShip(seat, players, tuning)),
    pieces: [],
    walls: [],
    events: createEvents(),
    nextId: MAX_DISK_SHIPS,
  };
  startLevel(state);
  return state;
}

function tick(state: DisksState, keys: HeldKeys): void {
  expireEvents(state.events, ++state.tick);
  for (const ship of flyingShips(state)) {
    if (state.tick >= ship.streakUntil) ship.streak = 0;
    steer(state, ship, keys[ship.id] ?? []);
  }
  move(state);
  const ships = flyingShips(state);
  if (ships.length === 0 || state.pieces.some(({ kind }) => kind === 'goal')) return;
  startLevel(state);
  for (const ship of ships) ship.safeUntil = state.tick + state.tuning.safeTicks;
  emitEvent(state.events, state.tick, 'level', { x: WIDTH / 2, y: HEIGHT / 2 }, { value: state.level });
}

function scoreboard({ ships }: DisksState): Scoreboard {
  return highestWins(ships.map(({ score }) => score));
}

function viewShip(ship: Ship): DiskShip {
  const { id, x, y, vx, vy, radius, pushX, pushY, streak, streakUntil, safeUntil, chargedUntil } = ship;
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
    streak,
    streakUntil,
    safeUntil,
    chargedUntil,
  };
}

function view(state: DisksState): DisksView {
  return {
    tick: state.tick,
    width: WIDTH,
    height: HEIGHT,
    level: state.level,
    scores: state.ships.map(({ score }) => score),
    lives: state.ships.map(({ lives }) => lives),
    entities: [
      ...flyingShips(state).map(viewShip),
      ...state.pieces.map(({ id, kind, x, y, vx, vy, radius }) => ({ id, kind, x, y, vx, vy, radius })),
    ],
    events: viewEvents(state.events),
  };
}

export const disksRules = defineRules(disksSpec, {
  version: 2,
  plays: ({ mode }) => mode !== 'arena',
  rivals: raceRivals,
  tuning: { schema: tuningSchema, current: TUNING },
  state: stateSchema,
  setup,
  tick,
  leave(state, seat) {
    // A lone player's ship stays, so that the match ends as one that was left, not as one that was lost.
    const ship = state.ships[seat];
    if (ship && state.ships.length > 1) ship.lives = 0;
  },
  isOut: ({ ships }, seat) => ships[seat]?.lives === 0,
  isFinished: (state) => flyingShips(state).length === 0,
  scoreboard,
  rank: (state, { options }) => rankScores(options.mode, scoreboard(state).scores),
  deaths: ({ events }) => events.recent.filter(({ kind }) => kind === 'crash'),
  view,
  stage: {
    key: ({ level }) => level,
    build: ({ walls, tuning }) => ({
      walls: walls.map(({ x1, y1, x2, y2, radius }) => ({ x1, y1, x2, y2, radius })),
      streakGoals: tuning.streakGoals,
      streakTicks: tuning.streakTicks,
    }),
  },
});
