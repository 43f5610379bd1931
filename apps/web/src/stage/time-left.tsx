import type { Room } from '@fairground/client';
import { TICKS_PER_SECOND } from '@fairground/protocol';
import { useMemo, useSyncExternalStore, type ReactNode } from 'react';
import { formatTime } from '../replay/clock-time.ts';
import styles from './stage.module.css';

const URGENT_SECONDS = 10;

function secondsLeft({ snapshot: { timeLimitTicks, view } }: Room): number | undefined {
  if (timeLimitTicks === undefined || !('tick' in view)) return undefined;
  return Math.max(0, Math.ceil((timeLimitTicks - view.tick) / TICKS_PER_SECOND));
}

/** The clock of a match with a time limit. It counts ticks, so it stops in a pause and is right in a replay. */
export function TimeLeft({ room }: { room: Room }): ReactNode {
  const subscribe = useMemo(() => room.snapshots.add.bind(room.snapshots), [room]);
  const seconds = useSyncExternalStore(subscribe, () => secondsLeft(room));
  if (seconds === undefined) return null;
  return (
    <div
      className={styles.timeLeft}
      role="timer"
      aria-label="Time left"
      data-urgent={seconds <= URGENT_SECONDS}
    >
      {formatTime(seconds * 1000)}
    </div>
  );
}
