import { RANKED_GUESSES, type VendingSnapshot } from '../spec.ts';

/** What ending the game now would cost, or undefined if nothing. */
export function leaveWarning(snapshot: VendingSnapshot): string | undefined {
  const { guesses } = snapshot.view;
  if (guesses === 0 || guesses >= RANKED_GUESSES) return undefined;
  return `A score needs ${RANKED_GUESSES} guesses, and you have made ${guesses}. You cannot come back to this game.`;
}
