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
  const staying = snapshot.seats.filter(
    ({ kind, left }, index) => index !== seat && kind !== 'house' && !left,
  );
  if (staying.length === 0) return 'Your game ends here, with the score that you have now.';
  if (staying.length >= snapshot.minPlayers)
    return 'The others play on without you, and you cannot come back to this match.';
  return staying.length === 1
    ? 'The match ends here for both of you, and you can lose it by forfeit.'
    : 'The match ends here for everybody, since it cannot go on without you.';
}
