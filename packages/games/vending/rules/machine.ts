import { refuse, z, type Outcome, defineRules } from 'fairground/game';
import {
  drawSchema,
  PRIZES,
  RANKED_GUESSES,
  vendingSpec,
  type VendingAction,
  type VendingView,
} from '../spec.ts';
import { drawNumber } from './generator.ts';
import { emptyTally, recordGuess, shelfSchema, showTally, tallySchema } from './tally.ts';

const DEFAULT_CLIENT_SEED = 'fairground';

const tuningSchema = z.strictObject({
  /** From number 1 up. */
  shelves: z.array(shelfSchema).length(PRIZES.length),
  rankedGuesses: z.int().min(1),
});

const machineSchema = z.object({
  tuning: tuningSchema,
  seed: z.string(),
  tally: tallySchema,
  last: drawSchema.nullable(),
  exited: z.boolean(),
});
type Machine = z.infer<typeof machineSchema>;

function play(machine: Machine, guess: number, clientSeed: string): Outcome {
  const { tuning, seed, tally } = machine;
  const shelf = tuning.shelves[guess - 1];
  if (!shelf) return refuse('invalid_action');
  const nonce = tally.guesses;
  const drawn = drawNumber(seed, clientSeed, nonce, tuning.shelves.length);
  recordGuess(tally, shelf, drawn === guess, tuning.rankedGuesses);
  machine.last = { guess, drawn, nonce, clientSeed };
  return { ok: true, shown: { drawn, nonce } };
}

function act(machine: Machine, _seat: number, action: VendingAction): Outcome {
  if (action.type === 'guess') return play(machine, action.number, action.clientSeed ?? DEFAULT_CLIENT_SEED);
  machine.exited = true;
  return { ok: true };
}

function view({ tally, last, exited }: Machine, over: boolean): VendingView {
  const summary = over ? showTally(tally) : null;
  if (exited) return { ...showTally(emptyTally()), last: null, summary };
  return {
    ...showTally(tally),
    last: last && { guess: last.guess, drawn: last.drawn, nonce: last.nonce, clientSeed: last.clientSeed },
    summary,
  };
}

export const vendingRules = defineRules(vendingSpec, {
  tuning: {
    schema: tuningSchema,
    current: {
      shelves: PRIZES.map(({ name, worth, cost }) => ({ name, worth, cost })),
      rankedGuesses: RANKED_GUESSES,
    },
  },
  state: machineSchema,
  setup: ({ tuning, seed }) => ({ tuning, seed, tally: emptyTally(), last: null, exited: false }),
  act,
  // A new player is a new match. The room keeps the name, so it never reaches the log.
  nextMatch: (action) => (action.type === 'newPlayer' ? { name: action.name } : undefined),
  overMessage: 'The game is over, and the machine has no player. Set up a new player first.',
  isFinished: ({ exited }) => exited,
  scoreboard: ({ tally }) => ({ scores: [tally.score], winner: null }),
  rank: ({ tally, tuning }) =>
    tally.guesses >= tuning.rankedGuesses ? { mode: 'luck', scores: [tally.score] } : undefined,
  view,
});
