import { prizeNameSchema, type Winnings } from '../spec.ts';
import { z } from 'fairground/game';

/** One row of the prize table. */
export const shelfSchema = z.strictObject({ name: prizeNameSchema, worth: z.int(), cost: z.int() });
type Shelf = z.infer<typeof shelfSchema>;

/** What one player has spent and won. */
export const tallySchema = z.object({
  guesses: z.int(),
  spent: z.int(),
  worth: z.int(),
  prizes: z.array(prizeNameSchema),
  score: z.int(),
});
type Tally = z.infer<typeof tallySchema>;

export function emptyTally(): Tally {
  return { guesses: 0, spent: 0, worth: 0, prizes: [], score: 0 };
}

/** Charges for a guess at this shelf, and hands over its prize if the guess won. */
export function recordGuess(tally: Tally, shelf: Shelf, won: boolean, rankedGuesses: number): void {
  tally.guesses++;
  tally.spent += shelf.cost;
  if (won) {
    tally.prizes.push(shelf.name);
    tally.worth += shelf.worth;
  }
  if (tally.guesses <= rankedGuesses) tally.score = tally.worth - tally.spent;
}

export function showTally({ guesses, spent, worth, prizes, score }: Tally): Winnings {
  return { guesses, spent, worth, prizes: [...prizes], score };
}
