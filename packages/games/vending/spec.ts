import { defineSpec, LIMITS, nameSchema, z } from 'fairground/game';

/** In dollars of play money. `cost` is the price of guessing that number. */
export const PRIZES = [
  { number: 1, name: 'Pen', worth: 10, cost: 1 },
  { number: 2, name: 'Book', worth: 20, cost: 2 },
  { number: 3, name: 'DVD', worth: 30, cost: 3 },
  { number: 4, name: 'Mouse', worth: 40, cost: 4 },
  { number: 5, name: 'Keyboard', worth: 50, cost: 5 },
] as const;
export type Prize = (typeof PRIZES)[number];

/** Only these count for the score. The machine pays back double, so a total would reward volume alone. */
export const RANKED_GUESSES = 20;

/** Options 1 to 5, as both clients word them. */
export const VENDING_MENU = [
  'Set Up New Player',
  'Guess A Prize',
  'What Have I Won So Far?',
  'Display Game Help',
  'Exit Game',
] as const;

export const VENDING_HELP = [
  `Guess a number from 1 to ${PRIZES.length}, and the machine draws one. If they are the same, you win that prize.`,
  'Every guess is paid for, win or lose. The money is play money.',
  `Your score is what you won less what you spent, over your first ${RANKED_GUESSES} guesses.`,
  'The machine has one player at a time. A new player starts with no prizes and $0 spent.',
] as const;

const BAD_GUESS = `A guess must be a whole number from 1 to ${PRIZES.length}.`;

export const prizeNameSchema = z.enum(PRIZES.map(({ name }) => name));
export const guessSchema = z.int(BAD_GUESS).min(1, BAD_GUESS).max(PRIZES.length, BAD_GUESS);

/** Used exactly as it is sent, so that its sender can repeat the draw. */
export const clientSeedSchema = z
  .string('A client seed must be text.')
  .max(LIMITS.clientSeedLength, `A client seed can be up to ${LIMITS.clientSeedLength} characters long.`);

export const drawSchema = z.object({
  guess: guessSchema,
  drawn: guessSchema,
  /** How many guesses the match had accepted before this one. */
  nonce: z.int(),
  clientSeed: z.string(),
});
export type Draw = z.infer<typeof drawSchema>;

const winningsSchema = z.object({
  guesses: z.int(),
  spent: z.int(),
  worth: z.int(),
  /** In the order won, with repeats. */
  prizes: z.array(prizeNameSchema),
  /** Worth less spending, over the ranked guesses. */
  score: z.int(),
});
export type Winnings = z.infer<typeof winningsSchema>;

export const vendingSpec = defineSpec({
  id: 'vending',
  title: 'Lucky Vending Machine',
  tagline: 'Pick a prize, pull the handle, and check the draw yourself.',
  accent: '#ffb83d',
  howToPlay: {
    aim: VENDING_HELP.join(' '),
    controls: [
      { keys: ['1', '2', '3', '4', '5'], does: 'Choose from the menu. After option 2, guess that number.' },
      { keys: ['Space'], does: 'After option 2, pull the handle again' },
      { keys: ['Esc'], does: 'Back to the menu' },
      { keys: ['Tap'], does: 'A prize to guess it, or the handle to guess it again' },
    ],
  },
  action: z.discriminatedUnion('type', [
    z.object({ type: z.literal('guess'), number: guessSchema, clientSeed: clientSeedSchema.optional() }),
    z.object({ type: z.literal('newPlayer'), name: nameSchema }),
    z.object({ type: z.literal('exit') }),
  ]),
  drill: PRIZES.map(({ number }) => ({ type: 'guess', number })),
  hasFreeText: true,
  lockstep: { length: { turns: RANKED_GUESSES, lossPerTurn: Math.max(...PRIZES.map(({ cost }) => cost)) } },
  view: winningsSchema.extend({
    last: drawSchema.nullable(),
    /** The final figures, once the match is over. They outlast an exit, which clears the others. */
    summary: winningsSchema.nullable(),
  }),
  boards: [
    {
      mode: 'luck',
      title: 'Luckiest',
      rankedBy: `Worth less spending in the first ${RANKED_GUESSES} guesses`,
      coop: false,
    },
  ],
});

export type VendingAction = z.infer<typeof vendingSpec.action>;
export type VendingView = z.infer<typeof vendingSpec.view>;

export function findPrize(key: number | Prize['name']): Prize {
  const prize = PRIZES.find(({ number, name }) => key === number || key === name);
  if (!prize) throw new RangeError(`There is no prize ${key}`);
  return prize;
}

/** `$5`, or `-$5` */
export function dollars(amount: number): string {
  return `${amount < 0 ? '-' : ''}$${Math.abs(amount)}`;
}

/** NaN for anything but digits, since `Number` would also take a blank line, `0x2` and `1e0`. */
export function parseWholeNumber(answer: string): number {
  const digits = answer.normalize('NFKC');
  return /^\d+$/.test(digits) ? Number(digits) : NaN;
}
export type VendingSnapshot = z.infer<typeof vendingSpec.snapshot>;
