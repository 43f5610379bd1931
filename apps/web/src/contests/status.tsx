import type { ContestSummary, TournamentStatus } from '@fairground/protocol';
import { BotMark, useCountdown } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import styles from './status.module.css';
import { describeKind, STATUS_TITLES } from './wording.ts';

export function StatusLamp({
  status: given,
  format,
}: {
  status: TournamentStatus;
  format?: string;
}): ReactNode {
  // A challenge takes entries for as long as it runs.
  const status = format === 'challenge' && given === 'running' ? 'open' : given;
  return (
    <span className={styles.lamp} data-status={status}>
      {STATUS_TITLES[status]}
    </span>
  );
}

export function Byline({
  contest,
}: {
  contest: Omit<ContestSummary, 'kind' | 'winners' | 'round'>;
}): ReactNode {
  return (
    <p className="soft">
      {describeKind(contest)} · run by <bdi>{contest.organiser.name}</bdi>
      {contest.organiser.bot && <BotMark />}
      {contest.group && (
        <>
          {' '}
          · only for <bdi>{contest.group.name}</bdi>
        </>
      )}
    </p>
  );
}

/** `at` is by the server's clock. If this computer's clock is plainly wrong, it counts down the whole break. */
export function Seconds({ at, breakSeconds }: { at: string; breakSeconds: number }): ReactNode {
  const [leftMs] = useState(() => {
    const byClock = Date.parse(at) - Date.now();
    return byClock > 0 ? Math.min(byClock, breakSeconds * 1000) : breakSeconds * 1000;
  });
  return <span role="timer">{useCountdown(leftMs)}</span>;
}
