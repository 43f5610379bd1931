import {
  createStream,
  defineRules,
  defineSpec,
  highestWins,
  randomItem,
  refuse,
  z,
  type Outcome,
  type Stream,
} from 'fairground/game';
import { moveShip, randomFleet } from './fleet.ts';
import { chooseShot } from './house.ts';
import {
  actionSchema,
  privateSchema,
  stateSchema,
  viewSchema,
  type GameAction,
  type Sea,
  type State,
} from './schemas.ts';
import { opponentOf, SEATS, SHIP_LENGTHS } from './sea.ts';
import { fireAt, publicSea, sunkCount, untriedCells } from './shots.ts';

const HOUSE_NAME = 'The Admiral';
const HOUSE_SEAT = 1;
const PLACING_SECONDS = 90;
const SHOT_SECONDS = 30;
/** One key for all of the placing, so that no shuffle or move starts its timer again. */
const PLACING_TIMER_KEY = 0;

export const spec = defineSpec({
  id: 'sea-battle',
  title: 'Sea Battle',
  tagline: 'Five ships hide in the dark. Find theirs first.',
  accent: '#4de8dc',
  howToPlay: {
    aim: 'Hide your five ships, then take turns to fire one shot at the other sea. A ship sinks when all of its cells are hit. Sink all five to win. Ships may touch, but not overlap.',
    controls: [
      { keys: ['Click', 'Tap'], does: 'Select a ship, move it to open water, or fire' },
      { keys: ['Drag'], does: 'Move a ship' },
      { keys: ['←', '↑', '↓', '→'], does: 'Choose a cell' },
      { keys: ['Enter', 'Space'], does: 'Select, move or fire at that cell' },
      { keys: ['T'], does: 'Turn the selected ship' },
      { keys: ['S'], does: 'Shuffle your fleet' },
      { keys: ['R'], does: 'Ready' },
    ],
  },
  modes: [
    { title: 'Play the Admiral', detail: 'The house never peeks, and there is no clock.', options: {} },
    {
      title: 'Invite a friend',
      detail: `Send a link. Each shot has ${SHOT_SECONDS} seconds.`,
      options: { seats: 2 },
      inviteOnly: true,
    },
    { title: 'Quick match', detail: 'Meet whoever is waiting.', options: { seats: 2 }, quickMatch: true },
  ],
  options: z.object({ seats: z.int().min(1).max(2).default(1) }),
  action: actionSchema,
  view: viewSchema,
  private: privateSchema,
});

function createSea(seed: string, seat: number): Sea {
  const shuffles = createStream(seed, `fleet ${seat}`);
  return { ready: false, shots: [], fleet: randomFleet(shuffles), shuffles };
}

function isPlacing(state: State): boolean {
  return state.seas.some((sea) => !sea.ready);
}

function shotsFired(state: State): number {
  return state.seas[0].shots.length + state.seas[1].shots.length;
}

function toMove(state: State): number[] {
  if (isPlacing(state)) return SEATS.filter((seat) => !state.seas[seat].ready);
  return [shotsFired(state) % SEATS.length];
}

function act(state: State, seat: number, action: GameAction): Outcome {
  if (action.type === 'fire') {
    if (isPlacing(state)) return refuse('invalid_action', 'Both fleets must be ready first.');
    return fireAt(state.seas[opponentOf(seat)], action);
  }
  const sea = state.seas[seat];
  if (sea.ready) return refuse('invalid_action', 'Your fleet is already in place.');
  if (action.type === 'move') return moveShip(sea.fleet, action.ship, action);
  if (action.type === 'shuffle') sea.fleet = randomFleet(sea.shuffles);
  else sea.ready = true;
  return { ok: true };
}

function expire(state: State): void {
  if (isPlacing(state)) {
    for (const sea of state.seas) sea.ready = true;
    return;
  }
  const [seat] = toMove(state);
  const target = state.seas[opponentOf(seat)];
  fireAt(target, randomItem(state.timeoutShots, untriedCells(target.shots)));
}

function houseMove(state: State, stream: Stream): GameAction {
  if (isPlacing(state)) return { type: 'ready' };
  const { x, y } = chooseShot(publicSea(state.seas[opponentOf(HOUSE_SEAT)], false), stream);
  return { type: 'fire', x, y };
}

export default defineRules(spec, {
  state: stateSchema,
  seating: ({ seats }) =>
    seats === 1 ? { capacity: 1, minPlayers: 1, house: HOUSE_NAME } : { capacity: seats, minPlayers: seats },
  setup: ({ options, seed }) => ({
    seas: SEATS.map((seat) => createSea(seed, seat)),
    timed: options.seats > 1,
    timeoutShots: createStream(seed, 'timeout shots'),
  }),
  toMove,
  act,
  turn: {
    current(state) {
      if (!state.timed) return undefined;
      const seats = toMove(state);
      if (isPlacing(state)) return { key: PLACING_TIMER_KEY, seconds: PLACING_SECONDS, seats };
      return { key: PLACING_TIMER_KEY + 1 + shotsFired(state), seconds: SHOT_SECONDS, seats };
    },
    expire,
  },
  isFinished: (state) => state.seas.some((sea) => sunkCount(sea) === SHIP_LENGTHS.length),
  scoreboard: (state) => highestWins(SEATS.map((seat) => sunkCount(state.seas[opponentOf(seat)]))),
  view: (state, over) => ({ placing: isPlacing(state), seas: state.seas.map((sea) => publicSea(sea, over)) }),
  privateView: (state, seat) => ({ fleet: state.seas[seat].fleet.map((ship) => ({ ...ship })) }),
  house: () => ({ move: houseMove }),
});
