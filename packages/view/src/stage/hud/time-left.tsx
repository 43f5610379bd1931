import { TICKS_PER_SECOND } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { formatTime } from '../../common/clock-time.ts';
import type { SnapshotSource } from '../../match/source.ts';
import { useTick } from '../../match/use-tick.ts';
import type { FieldSnapshot } from '../render/renderer.ts';
import styles from './status.module.css';

const URGENT_SECONDS = 10;

interface TimeLeftProps {
  source: SnapshotSource<FieldSnapshot>;
  limitTicks: number;
}

/** The clock of a match with a time limit. It counts ticks, so it stops in a pause and is right in a replay. */
export function TimeLeft({ source, limitTicks }: TimeLeftProps): ReactNode {
  const seconds = Math.max(0, Math.ceil((limitTicks - useTick(source)) / TICKS_PER_SECOND));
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
