import type { Room } from '@fairground/client';
import type { GameView, RoomViewProps } from '@fairground/view';
import { useMemo } from 'react';
import { controlsOf } from '../party/controls.ts';
import { leaveWarning } from './leave-warning.ts';
import type { RoomSession } from './room-session.ts';

/**
 * A seated player's controls, and what Close does. They keep their identity while the seat does, since a view's input
 * handlers depend on them. `onAsk` is called, with the match's id, when leaving needs a confirmation.
 */
export function useControls(
  session: RoomSession,
  room: Room,
  gameView: GameView,
  seat: number | undefined,
  onAsk: (matchId: string) => void,
): Pick<RoomViewProps, 'controls'> & { close: () => void } {
  return useMemo(() => {
    const close = (): void => {
      const { snapshot } = room;
      if (snapshot.tournament || leaveWarning(gameView, snapshot, seat)) onAsk(snapshot.matchId);
      else void session.close();
    };
    return { close, controls: controlsOf(room, seat, close) };
  }, [session, room, gameView, seat, onAsk]);
}
