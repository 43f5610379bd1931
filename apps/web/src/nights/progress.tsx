import { hasEnded, type Night } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { JoinCard } from '../party/screen.tsx';
import styles from './night.module.css';
import { labelOfRound, titleOfRound } from './use-night.ts';

/** Where the night stands, for a phone. Before the start, its host gets the way in, to show or read out. */
export function Progress({ night, isHost }: { night: Night; isHost: boolean }): ReactNode {
  const { id, status, rounds, round, betweenRounds } = night;
  const current = rounds[round - 1];
  if (hasEnded(night)) return null;
  if (!current) {
    return (
      isHost && (
        <div className={styles.smallJoin}>
          <JoinCard path={`nights/${id}`} code={id} />
        </div>
      )
    );
  }
  const isOver = betweenRounds && current.status === 'done';
  return (
    <p className="soft">
      {labelOfRound(night, round)} · {titleOfRound(current)} ·{' '}
      {status === 'paused' ? 'paused' : isOver ? 'over' : 'under way'}
    </p>
  );
}
