import type { Room } from '@fairground/client';
import type { RoomViewProps } from '@fairground/view';

export function controlsOf(
  room: Room,
  seat: number | undefined,
  close: () => void,
): RoomViewProps['controls'] {
  if (seat === undefined) return undefined;
  return {
    seat,
    close,
    act: (action) => room.act(action),
    input: (keys) => room.input(keys),
    pause: (paused) => room.pause(paused),
    rematch: (ready) => room.rematch(ready),
    remove: (playerId) => room.remove(playerId),
    leave: () => room.leave(),
  };
}
