import type { Snapshot } from 'fairground/game';
import { PlayerName, useIsMonitor, type ViewProps } from 'fairground/view';
import { useRef, type ReactNode } from 'react';
import type { spec } from '../game.ts';
import { isSameCell, opponentOf } from '../sea.ts';
import type { CellInput } from './cell-grid.tsx';
import { SeaPanel } from './sea-panel.tsx';

interface BattleProps {
  snapshot: Snapshot<typeof spec>;
  controls: ViewProps<typeof spec>['controls'];
}

/** Both seas. A player's own is on the left, and a spectator has seat 0 there. */
export function Battle({ snapshot, controls }: BattleProps): ReactNode {
  const { view, seats, phase, toMove = [] } = snapshot;
  const leftSeat = controls?.seat ?? 0;
  // `--room-height` does not allow for the page's result, or for its replay controls.
  const isCompact = !useIsMonitor() && (phase === 'over' || !controls);
  // The snapshot says that it is this player's turn until the shot is answered, so a double tap would fire twice.
  const isFiring = useRef(false);

  async function fire(x: number, y: number): Promise<void> {
    if (isFiring.current) return;
    isFiring.current = true;
    await controls?.act({ type: 'fire', x, y });
    isFiring.current = false;
  }

  function renderSea(seat: number): ReactNode {
    const sea = view.seas[seat];
    const owner = seats.at(seat);
    const isOwn = seat === controls?.seat;
    const isUnderFire = phase === 'playing' && !view.placing && toMove.includes(opponentOf(seat));
    const input: CellInput | undefined =
      controls && !isOwn
        ? {
            canPick: (cell) => isUnderFire && !sea.shots.some((shot) => isSameCell(shot, cell)),
            pick: ({ x, y }) => void fire(x, y),
          }
        : undefined;
    const name = owner ? <PlayerName seat={owner} among={seats} /> : 'Empty seat';
    return (
      <SeaPanel
        title={isOwn ? 'Your fleet' : name}
        label={isOwn ? 'Your sea' : `Sea of ${owner?.name ?? 'the empty seat'}`}
        sea={sea}
        fleet={isOwn ? snapshot.private?.fleet : undefined}
        side={seat === leftSeat ? 'left' : 'right'}
        isUnderFire={isUnderFire}
        isFacingHouse={seats.at(opponentOf(seat))?.kind === 'house'}
        input={input}
      />
    );
  }

  return (
    <div className="battle" data-compact={isCompact} data-seated={controls !== undefined}>
      {renderSea(leftSeat)}
      {renderSea(opponentOf(leftSeat))}
    </div>
  );
}
