import {
  createStream,
  randomHex,
  refuse,
  streamSchema,
  z,
  type Outcome,
  type Ranking,
  defineRules,
} from 'fairground/game';
import { commitmentTo } from '../commitment.ts';
import {
  HOUSE_SEAT,
  MOVES,
  RANKED_THROWS,
  rpsRoundSchema,
  rpsSpec,
  type Move,
  type RpsAction,
  type RpsView,
} from '../spec.ts';
import { findHabits } from './house/habits.ts';
import { chooseHouse, HOUSE_NAMES, isHouse } from './house/seat.ts';
import { lineProtocol } from './line-protocol.ts';

export { rpsCrowdRules } from './crowd.ts';

const SALT_WORDS = 4;
const MIN_RATED_WINS = 2;
const MIN_RATED_THROWS = 5;

const tuningSchema = z.strictObject({
  /** Presses in a round, of which the last is the throw. */
  presses: z.int().min(1),
  /** A duel ends after this many rounds in a row in which nobody threw. */
  emptyRounds: z.int().min(1),
});

const sideSchema = z.object({ score: z.int(), count: z.int(), pending: z.enum(MOVES).nullable() });
type Side = z.infer<typeof sideSchema>;

const stateSchema = z.object({
  options: rpsSpec.options,
  tuning: tuningSchema,
  salts: streamSchema,
  /** Of the house's pending move. */
  salt: z.string().nullable(),
  sides: z.tuple([sideSchema, sideSchema]),
  rounds: z.int(),
  emptyRounds: z.int(),
  last: rpsRoundSchema.nullable(),
  /** Against the house: the first letter of each move played. */
  history: z.object({ player: z.string(), house: z.string() }),
  /** The seat that left a duel first. */
  forfeit: z.int().nullable(),
});
type RpsState = z.infer<typeof stateSchema>;

function isDuel(state: RpsState): boolean {
  return state.options.opponent === 'player';
}

/** Any move beats no move. */
function winnerOf(first: Move | null, second: Move | null): 0 | 1 | null {
  if (first === second) return null;
  if (first === null || second === null) return first === null ? 1 : 0;
  return MOVES.indexOf(first) === (MOVES.indexOf(second) + 1) % MOVES.length ? 0 : 1;
}

function settleRound(state: RpsState): void {
  const [{ pending: first }, { pending: second }] = state.sides;
  const winner = winnerOf(first, second);
  if (winner !== null) state.sides[winner].score++;
  if (!isDuel(state) && first && second) {
    state.history.player += first.charAt(0);
    state.history.house += second.charAt(0);
  }
  state.rounds++;
  state.emptyRounds = first || second ? 0 : state.emptyRounds + 1;
  state.last = { moves: [first, second], winner, salt: state.salt };
  state.salt = null;
  for (const side of state.sides) {
    side.count = 0;
    side.pending = null;
  }
}

function commitHouse(state: RpsState, house: Side, move: Move): Outcome {
  house.pending = move;
  state.salt = randomHex(state.salts, SALT_WORDS);
  return { ok: true, shown: { commitment: commitmentTo(move, state.salt) } };
}

function act(state: RpsState, seat: number, { type, move }: RpsAction): Outcome {
  const side = state.sides[seat];
  if (!side) return refuse('not_seated');
  if (side.pending) return refuse('already_thrown');
  if (!isDuel(state)) {
    if (seat === HOUSE_SEAT) return commitHouse(state, side, move);
    if (state.salt === null) return refuse('wrong_phase', 'The house has not committed to its move.');
  }
  if (type === 'press' && ++side.count < state.tuning.presses) return { ok: true };
  side.count = 0;
  side.pending = move;
  if (state.sides.every(({ pending }) => pending)) settleRound(state);
  return { ok: true };
}

function leader({ sides: [first, second], forfeit }: RpsState): number | null {
  if (forfeit !== null) return 1 - forfeit;
  if (first.score === second.score) return null;
  return first.score > second.score ? 0 : 1;
}

function isPlayedOut({ options: { throws, wins }, rounds, sides }: RpsState): boolean {
  return throws === undefined ? sides.some((side) => side.score >= wins) : rounds >= throws;
}

function rank({ options, history }: RpsState): Ranking | undefined {
  if (options.opponent !== 'expert' || history.player.length < RANKED_THROWS) return undefined;
  const moveAt = (letters: string, round: number): Move | null =>
    MOVES.find((move) => move[0] === letters[round]) ?? null;
  const winners = Array.from({ length: RANKED_THROWS }, (_, round) =>
    winnerOf(moveAt(history.player, round), moveAt(history.house, round)),
  );
  const winsOf = (seat: number): number => winners.filter((winner) => winner === seat).length;
  return { mode: 'expert', scores: [winsOf(0) - winsOf(HOUSE_SEAT)] };
}

function view(state: RpsState, over: boolean): RpsView {
  const { sides, salt, last } = state;
  const houseMove = sides[HOUSE_SEAT].pending;
  return {
    rounds: state.rounds,
    scores: sides.map((side) => side.score),
    counts: sides.map((side) => side.count),
    thrown: sides.map((side) => side.pending !== null),
    commitment: !over && houseMove && salt ? commitmentTo(houseMove, salt) : null,
    last: last && { moves: [...last.moves], winner: last.winner, salt: last.salt },
    habits: over && state.options.opponent === 'expert' ? findHabits(state.history) : null,
  };
}

export const rpsRules = defineRules(rpsSpec, {
  plays: ({ opponent }) => opponent !== 'crowd',
  againstHouse: () => rpsSpec.options.parse({ opponent: 'expert' }),
  tuning: { schema: tuningSchema, current: { presses: 3, emptyRounds: 3 } },
  state: stateSchema,
  seating: ({ opponent }) =>
    isHouse(opponent)
      ? { capacity: 1, minPlayers: 1, house: HOUSE_NAMES[opponent] }
      : { capacity: 2, minPlayers: 2 },
  setup: ({ options, tuning, seed }) => ({
    options,
    tuning,
    salts: createStream(seed, 'salt'),
    salt: null,
    sides: [
      { score: 0, count: 0, pending: null },
      { score: 0, count: 0, pending: null },
    ],
    rounds: 0,
    emptyRounds: 0,
    last: null,
    history: { player: '', house: '' },
    forfeit: null,
  }),
  act,
  leave(state, seat) {
    if (isDuel(state)) state.forfeit ??= seat;
  },
  isFinished: (state) =>
    isDuel(state) && (state.emptyRounds >= state.tuning.emptyRounds || isPlayedOut(state)),
  scoreboard: (state) => ({ scores: state.sides.map((side) => side.score), winner: leader(state) }),
  rank,
  isRated: ({ opponent, wins, throws }) =>
    opponent === 'player' && (throws === undefined ? wins >= MIN_RATED_WINS : throws >= MIN_RATED_THROWS),
  // Only once a round has been settled in which somebody threw.
  ratedMode: (state) => (isDuel(state) && state.rounds > state.emptyRounds ? 'duel' : undefined),
  view,
  turn: {
    current: (state) =>
      isDuel(state)
        ? {
            key: state.rounds,
            seconds: state.options.turnSeconds,
            seats: state.sides.flatMap(({ pending }, seat) => (pending ? [] : seat)),
          }
        : undefined,
    expire: settleRound,
  },
  house: ({ opponent }) => {
    if (!isHouse(opponent)) return undefined;
    const { move, catchUp, bytes } = chooseHouse(opponent);
    return {
      // The house moves first, so it cannot see the throw that it answers.
      move: (state, stream) =>
        state.sides[HOUSE_SEAT].pending ? undefined : { type: 'throw', move: move(state.history, stream) },
      catchUp: catchUp && ((state) => catchUp(state.history)),
      bytes,
    };
  },
  lineProtocol,
});
