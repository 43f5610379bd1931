import { LIMITS } from '@fairground/protocol';
import { useEffect, useState } from 'react';
import { api } from '../player/identity.ts';
import { direct, type Slot } from './director.ts';
import { ServerClock } from './server-clock.ts';

const POLL_MS = 2000;

interface Schedule {
  /** Undefined until the server has answered. While it is away, what was on stays on. */
  roomIds: string[] | undefined;
  isOffline: boolean;
}

/** The rooms that the director wants on air. It asks by HTTP, as the hall's feed has only the newest rooms of all games. */
export function useSchedule(game: string | undefined, size: number): Schedule {
  const [schedule, setSchedule] = useState<Schedule>({ roomIds: undefined, isOffline: false });
  useEffect(() => {
    const clock = new ServerClock();
    let onAir: Slot[] = [];
    let isWanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const poll = async (): Promise<void> => {
      const reply = await api().rooms({ game, limit: LIMITS.pageSize });
      if (!isWanted) return;
      timer = setTimeout(() => void poll(), POLL_MS);
      if (!reply.ok) return setSchedule((before) => ({ ...before, isOffline: true }));
      const { rooms } = reply.value;
      onAir = direct(onAir, rooms, clock.read(rooms, Date.now()), size);
      setSchedule({ roomIds: onAir.map(({ roomId }) => roomId), isOffline: false });
    };
    void poll();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [game, size]);
  return schedule;
}
