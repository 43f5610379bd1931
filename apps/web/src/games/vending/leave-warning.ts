import { RANKED_GUESSES } from '@fairground/games/vending/spec.ts';
import type { Snapshot } from '@fairground/protocol';

/** What ending the game now would cost, or undefined if nothing. */
export function leaveWarning(snapshot: Snapshot): string | undefined {
  if (snapshot.game !== 'vending') return undefined;
  const { guesses } = snapshot.view;
  if (guesses === 0 || guesses >= RANKED_GUESSES) return undefined;
  return `A score needs ${RANKED_GUESSES} guesses, and you have made ${guesses}. You cannot come back to this game.`;
}
