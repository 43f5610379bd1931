import { LIMITS, type ErrorBody } from '@fairground/protocol';
import { retryMs } from '@fairground/view';
import { useEffect, useRef, useState } from 'react';
import { api } from '../api/identity.ts';
import { pickRooms, type Slot } from './pick-rooms.ts';
import { ServerClock } from './server-clock.ts';

const POLL_MS = 2000;

interface Schedule {
  /** Undefined until the server has answered. While it is away, what was on stays on. */
  roomIds: string[] | undefined;
  /** Why the last request failed. */
  error?: ErrorBody;
}

/** The rooms to show now. It asks by HTTP, as the hall's feed has only the newest rooms of all games. */
export function useSchedule(
  game: string | undefined,
  size: number,
): Schedule & { drop: (roomId: string) => void } {
  const [schedule, setSchedule] = useState<Schedule>({ roomIds: undefined });
  const onAir = useRef<Slot[]>([]);
  useEffect(() => {
    const clock = new ServerClock();
    let isWanted = true;
    let failures = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const poll = async (): Promise<void> => {
      const reply = await api().rooms({ game, limit: LIMITS.pageSize });
      if (!isWanted) return;
      failures = reply.ok ? 0 : failures + 1;
      timer = setTimeout(() => void poll(), reply.ok ? POLL_MS : retryMs(reply.error, failures));
      if (!reply.ok) return setSchedule((before) => ({ ...before, error: reply.error }));
      const { rooms } = reply.value;
      onAir.current = pickRooms(
        onAir.current,
        rooms,
        clock.read(rooms, performance.timeOrigin + performance.now()),
        size,
      );
      setSchedule({ roomIds: onAir.current.map(({ roomId }) => roomId) });
    };
    void poll();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [game, size]);
  /** Takes a room off the air without the usual look at its result. */
  const drop = (hiddenId: string): void => {
    onAir.current = onAir.current.filter(({ roomId }) => roomId !== hiddenId);
    setSchedule((before) => ({ ...before, roomIds: before.roomIds?.filter((id) => id !== hiddenId) }));
  };
  return { ...schedule, drop };
}
