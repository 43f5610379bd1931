import type { Snapshot } from 'fairground/game';
import { TimerBar } from 'fairground/view';
import type { ReactNode } from 'react';
import type { spec } from '../game.ts';

interface HeadlineProps {
  snapshot: Snapshot<typeof spec>;
  /** Undefined for a spectator. */
  seat: number | undefined;
}

function headlineText({ snapshot, seat }: HeadlineProps): string {
  const { view, seats, phase, result, toMove = [] } = snapshot;
  const nameOf = (other: number): string => seats.at(other)?.name ?? 'The other player';
  if (phase === 'over') {
    const winner = result?.winner ?? null;
    if (winner === null) return 'The battle is over';
    return winner === seat ? 'You win!' : `${nameOf(winner)} wins`;
  }
  if (phase === 'waiting') return 'Waiting for players';
  if (phase === 'paused') return 'Paused';
  if (seat !== undefined && toMove.includes(seat))
    return view.placing ? 'Hide your fleet' : 'Your turn: fire!';
  if (toMove.length !== 1) return 'The fleets are hiding';
  return `${nameOf(toMove[0])} is ${view.placing ? 'placing' : 'aiming'}`;
}

export function Headline({ snapshot, seat }: HeadlineProps): ReactNode {
  const { view, timer, toMove = [] } = snapshot;
  return (
    <div className="headline" data-own-turn={seat !== undefined && toMove.includes(seat)}>
      <p role="status">{headlineText({ snapshot, seat })}</p>
      {timer?.kind === 'turn' && (
        <div className="headline-timer">
          <TimerBar timer={timer} label={view.placing ? 'Time to place' : 'Time to fire'} />
        </div>
      )}
    </div>
  );
}
