import type { Room } from '@fairground/client';
import type { GameView, RoomViewProps } from '@fairground/view';
import { useMemo } from 'react';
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
    if (seat === undefined) return { close, controls: undefined };
    const controls: RoomViewProps['controls'] = {
      seat,
      close,
      act: (action) => room.act(action),
      input: (keys) => room.input(keys),
      pause: (paused) => room.pause(paused),
      rematch: (ready) => room.rematch(ready),
      remove: (playerId) => room.remove(playerId),
      leave: () => room.leave(),
    };
    return { close, controls };
  }, [session, room, gameView, seat, onAsk]);
}
