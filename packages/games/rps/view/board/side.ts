import type { Move, RpsView } from '../../spec.ts';

export type Outcome = 'win' | 'lose' | 'draw';

/** What one seat's board shows. */
export interface Side {
  score: number;
  /** The last throw. Null if the turn ran out, and undefined before the first round. */
  move: Move | null | undefined;
  /** Set from a throw until the next round begins. */
  outcome: Outcome | undefined;
  /** Presses so far in this round. */
  count: number;
  /** A duellist's throw is in, and hidden. */
  ready: boolean;
}

const CALLS = ['ONE ...', 'TWO ...'];

export function outcomeFor(seat: number, winner: number | null): Outcome {
  if (winner === null) return 'draw';
  return winner === seat ? 'win' : 'lose';
}

/** The house has always thrown already, so its board counts along with the player's. */
export function sideOf(view: RpsView, seat: number, duel: boolean, over: boolean): Side {
  const begun = !over && (view.counts.some((count) => count > 0) || (duel && view.thrown.includes(true)));
  return {
    score: view.scores[seat] ?? 0,
    move: view.last?.moves[seat],
    outcome: view.last && !begun ? outcomeFor(seat, view.last.winner) : undefined,
    count: begun ? (view.counts[duel ? seat : 0] ?? 0) : 0,
    ready: begun && duel && view.thrown[seat] === true,
  };
}

export function resultText({ outcome, ready, count }: Side): string {
  if (outcome) return outcome.toUpperCase();
  return ready ? 'READY' : (CALLS[count - 1] ?? '');
}
