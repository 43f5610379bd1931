import type { Room } from '@fairground/client';
import { sleep } from '@fairground/client/sleep';
import type { ErrorBody } from '@fairground/protocol';
import { isTemporary, useStore } from '@fairground/view';
import { useEffect, useState } from 'react';
import { connect, disconnections } from '../api/connection.ts';
import { usePageVisible } from '../ui/use-page-visible.ts';

const RETRY_MS = 700;
/** Longer than any round. */
const LONGEST_MS = 86_400_000;

/** Joining and detaching are queued, so that a late exit cannot undo the next entry to the same room. */
let queue: Promise<unknown> = Promise.resolve();

interface Seat {
  room?: Room;
  /** Why the seat was refused, or lost. */
  problem?: ErrorBody;
}

/** Holds the player's reserved seat in a room, for as long as the page is on screen. `takeBack` gets it from another tab. */
export function useSeat(roomId: string, pad: boolean): Seat & { takeBack: () => void } {
  const [seat, setSeat] = useState<Seat>({});
  const [attempt, setAttempt] = useState(0);
  const isVisible = usePageVisible();
  const generation = useStore(disconnections);
  useEffect(() => {
    if (!isVisible) return undefined;
    const holding = new AbortController();
    const hold = async (): Promise<void> => {
      while (!holding.signal.aborted) {
        const reply = await connect().join(roomId, { rejoin: true, pad });
        if (!reply.ok) {
          if (!isTemporary(reply.error)) return setSeat({ problem: reply.error });
          await sleep(RETRY_MS, holding.signal);
          continue;
        }
        const { room } = reply;
        setSeat({ room });
        const stop = room.notices.add((problem) => setSeat({ room, problem }));
        await sleep(LONGEST_MS, holding.signal);
        stop();
        if (!room.closed) await room.detach();
      }
    };
    queue = queue.then(hold);
    return () => holding.abort();
  }, [roomId, pad, isVisible, generation, attempt]);
  return { ...seat, takeBack: () => setAttempt(attempt + 1) };
}
