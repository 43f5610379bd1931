import type { Connection, Room } from '@fairground/client';
import { sleep } from '@fairground/client/sleep';
import { retryMs } from '@fairground/view';
import { useEffect, useEffectEvent, useState } from 'react';
import { openConnection } from '../api/connection.ts';
import { spectatorToken } from '../api/server-info.ts';

/** The players or the admin have taken the room out of sight. */
const HIDDEN = ['spectating_off', 'closed_by_admin'];

/** Called with the room once it is watched, and with undefined when it may no longer be shown. */
type OnRoom = (room: Room | undefined) => void;

/** One connection that only watches, shared by any number of rooms and open only while there is one. It never touches a seat, and
 * takes no packs, since people may be steering by its picture. */
class SpectatorPool {
  private connection: Connection | undefined;
  /** For each room, the end of the latest watch. The next waits for it, or the old watch's detach could end the new one. */
  private readonly watches = new Map<string, Promise<void>>();

  constructor(private readonly preview: boolean) {}

  watch(roomId: string, onRoom: OnRoom, signal: AbortSignal): void {
    const watch = Promise.resolve(this.watches.get(roomId))
      .then(() => this.follow(roomId, onRoom, signal))
      .then(() => {
        if (this.watches.get(roomId) === watch) this.watches.delete(roomId);
        if (this.watches.size > 0) return;
        this.connection?.close();
        this.connection = undefined;
      });
    this.watches.set(roomId, watch);
  }

  /** A room that is lost can come back, as when its creator allows spectators again. */
  private async follow(roomId: string, onRoom: OnRoom, signal: AbortSignal): Promise<void> {
    const isWanted = (): boolean => !signal.aborted;
    let failures = 0;
    while (isWanted()) {
      if (!this.connection || this.connection.status.state === 'refused')
        this.connection = openConnection({ preview: this.preview, packs: false, token: spectatorToken() });
      const reply = await this.connection.watch(roomId);
      if (reply.ok && isWanted()) {
        onRoom(reply.room);
        await new Promise((resolve) => {
          reply.room.notices.add(resolve);
          signal.onabort = resolve;
        });
      }
      const loss = reply.ok ? reply.room.notice : reply.error;
      if (isWanted() && HIDDEN.includes(loss?.code ?? '')) onRoom(undefined);
      if (reply.ok && !reply.room.closed) await reply.room.detach();
      failures = reply.ok ? 0 : failures + 1;
      if (isWanted()) await sleep(retryMs(loss, failures), signal);
    }
  }
}

const POOLS = { preview: new SpectatorPool(true), spectator: new SpectatorPool(false) };

/** Watches a room while the component is mounted. A room that closes keeps its last snapshot, but a hidden one goes at once. */
export function useWatchedRoom(
  roomId: string,
  as: keyof typeof POOLS,
  onHidden?: (roomId: string) => void,
): Room | undefined {
  const [room, setRoom] = useState<Room>();
  const show = useEffectEvent((watched: Room | undefined) => {
    setRoom(watched);
    if (!watched) onHidden?.(roomId);
  });
  useEffect(() => {
    const watching = new AbortController();
    POOLS[as].watch(roomId, (watched) => show(watched), watching.signal);
    return () => watching.abort();
  }, [roomId, as]);
  return room?.id === roomId ? room : undefined;
}
