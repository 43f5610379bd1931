import { TICKS_PER_SECOND } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { formatTime } from '../../common/clock-time.ts';
import { useSelected, type SnapshotSource } from '../../match/source.ts';
import styles from './status.module.css';

const URGENT_SECONDS = 10;

function secondsLeft({ snapshot: { timeLimitTicks, view } }: SnapshotSource): number | undefined {
  if (timeLimitTicks === undefined || !('tick' in view) || typeof view.tick !== 'number') return undefined;
  return Math.max(0, Math.ceil((timeLimitTicks - view.tick) / TICKS_PER_SECOND));
}

/** The clock of a match with a time limit. It counts ticks, so it stops in a pause and is right in a replay. */
export function TimeLeft({ source }: { source: SnapshotSource }): ReactNode {
  const seconds = useSelected(source.snapshots, () => secondsLeft(source));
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
