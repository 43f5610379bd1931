import { nameOf } from 'fairground/game';
import { dollars, findPrize, type Draw, type VendingSnapshot, type Winnings } from '../spec.ts';

function describeDraw(name: string, { guess, drawn, nonce }: Draw): string {
  const prize = findPrize(guess);
  const outcome =
    guess === drawn ? `${name} wins a ${prize.name}, worth ${dollars(prize.worth)}!` : 'No prize.';
  return `Guess ${nonce + 1}: ${name} pays ${dollars(prize.cost)} for ${guess}, and the machine draws ${drawn}. ${outcome}`;
}

function describeTotals({ prizes, worth, spent }: Winnings): string {
  return `  Prizes: ${prizes.length}, worth ${dollars(worth)}. Spent: ${dollars(spent)}.`;
}

/** For spectators: the seed's hash, each draw with the totals after it, and the seed at the end. */
export default function vendingCommentary(
  before: VendingSnapshot | undefined,
  now: VendingSnapshot,
): string[] {
  const { view, seats, seed, seedHash } = now;
  const lines = before ? [] : [`Seed hash: ${seedHash}`];
  if (view.last && view.last.nonce !== before?.view.last?.nonce)
    lines.push(describeDraw(nameOf(seats, 0), view.last), describeTotals(view));
  if (seed && !before?.seed) lines.push(`Seed: ${seed}`);
  return lines;
}
