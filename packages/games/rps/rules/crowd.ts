import { defineRules, highestWins, LIMITS, refuse, z } from 'fairground/game';
import { CROWD_THROWS, MOVES, rpsSpec, type Move, type RpsView } from '../spec.ts';

const movesSchema = z.array(z.enum(MOVES).nullable());

const stateSchema = z.object({
  throws: z.int(),
  turnSeconds: z.int(),
  rounds: z.int(),
  /** All by seat. */
  scores: z.array(z.int()),
  pending: movesSchema,
  last: movesSchema.nullable(),
  left: z.array(z.int()),
});
type CrowdState = z.infer<typeof stateSchema>;

/** A move gains a point for each player whom it beats, and loses one for each who beats it. */
function gainsOf(moves: readonly (Move | null)[]): NonNullable<RpsView['gains']> {
  const [rock = 0, paper = 0, scissors = 0] = MOVES.map(
    (move) => moves.filter((each) => each === move).length,
  );
  const gains = { rock: scissors - paper, paper: rock - scissors, scissors: paper - rock };
  // The camps' gains add up to nothing, so the worst is never above 0.
  const missed = Math.min(0, ...MOVES.filter((move) => moves.includes(move)).map((move) => gains[move]));
  return { ...gains, missed };
}

function waitingSeats({ pending, left }: CrowdState): number[] {
  return pending.flatMap((move, seat) => (move || left.includes(seat) ? [] : seat));
}

function settleRound(state: CrowdState): void {
  const { pending } = state;
  const gains = gainsOf(pending);
  state.scores = state.scores.map((score, seat) => score + gains[pending[seat] ?? 'missed']);
  state.last = pending;
  state.pending = pending.map(() => null);
  state.rounds++;
}

export const rpsCrowdRules = defineRules(rpsSpec, {
  version: 2,
  plays: ({ opponent }) => opponent === 'crowd',
  party: true,
  tuning: { schema: z.strictObject({ turnSeconds: z.int().min(1) }), current: { turnSeconds: 8 } },
  state: stateSchema,
  seating: ({ seats = LIMITS.partyPlayers }) => ({ capacity: seats, minPlayers: 2 }),
  againstHouse: () => rpsSpec.options.parse({ opponent: 'expert' }),
  setup: ({ options, tuning, players }) => ({
    throws: options.throws ?? CROWD_THROWS.usual,
    turnSeconds: tuning.turnSeconds,
    rounds: 0,
    scores: Array.from({ length: players }, () => 0),
    pending: Array.from({ length: players }, () => null),
    last: null,
    left: [],
  }),
  // There is no count-in, so a press is a throw.
  act(state, seat, { move }) {
    if (state.pending[seat])
      return refuse('already_thrown', 'You have thrown in this round. Wait for the others.');
    state.pending[seat] = move;
    if (waitingSeats(state).length === 0) settleRound(state);
    return { ok: true };
  },
  leave(state, seat) {
    state.left.push(seat);
    if (waitingSeats(state).length === 0) settleRound(state);
  },
  isFinished: ({ rounds, throws }) => rounds >= throws,
  scoreboard: ({ scores }) => highestWins([...scores]),
  view: ({ rounds, scores, pending, last }) => ({
    rounds,
    scores: [...scores],
    counts: scores.map(() => 0),
    thrown: pending.map((move) => move !== null),
    commitment: null,
    last: last && { moves: [...last], winner: null, salt: null },
    habits: null,
    ...(last && { gains: gainsOf(last) }),
  }),
  turn: {
    current: (state) => ({ key: state.rounds, seconds: state.turnSeconds, seats: waitingSeats(state) }),
    expire: settleRound,
  },
});
