import type { Snapshot } from '@fairground/protocol';
import type { GameView } from '@fairground/view';

/** What the player in `seat` would lose by leaving now. Undefined if nothing is at stake. */
export function leaveWarning(
  gameView: GameView,
  snapshot: Snapshot,
  seat: number | undefined,
): string | undefined {
  if (seat === undefined || snapshot.lobby || snapshot.result) return undefined;
  if (gameView.leaveWarning) return gameView.leaveWarning(snapshot);
  const hasOthers = snapshot.seats.some(({ left }, index) => index !== seat && !left);
  return hasOthers
    ? 'The others play on without you, and you cannot come back to this match.'
    : 'Your game ends here, with the score that you have now.';
}
