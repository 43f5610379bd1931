import type { Tournament, TournamentStatus, TournamentSummary } from '@fairground/protocol';
import { BotMark, useCountdown } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import styles from './parts.module.css';
import { countEntrants, describeKind, roundTitle, STATUS_TITLES } from './wording.ts';

export function StatusLamp({ status }: { status: TournamentStatus }): ReactNode {
  return (
    <span className={styles.lamp} data-status={status}>
      {STATUS_TITLES[status]}
    </span>
  );
}

export function Byline({ tournament }: { tournament: TournamentSummary }): ReactNode {
  return (
    <p className="soft">
      {describeKind(tournament)} · run by <bdi>{tournament.organiser.name}</bdi>
      {tournament.organiser.bot && <BotMark />}
      {tournament.group && (
        <>
          {' '}
          · only for <bdi>{tournament.group.name}</bdi>
        </>
      )}
    </p>
  );
}

/** `at` is by the server's clock. If this computer's clock is plainly wrong, it counts down the whole break. */
function Seconds({ at, breakSeconds }: { at: string; breakSeconds: number }): ReactNode {
  const [leftMs] = useState(() => {
    const byClock = Date.parse(at) - Date.now();
    return byClock > 0 ? Math.min(byClock, breakSeconds * 1000) : breakSeconds * 1000;
  });
  return <span role="timer">{useCountdown(leftMs)}</span>;
}

/** How far a tournament has come, in a few words. */
export function Progress({ tournament }: { tournament: Tournament }): ReactNode {
  const { status, round, betweenRounds, nextRoundAt, settings } = tournament;
  if (status !== 'running' && status !== 'paused') return countEntrants(tournament);
  if (!betweenRounds) return roundTitle(tournament, round);
  const next = roundTitle(tournament, round + 1);
  if (nextRoundAt === null) return `Next: ${next}`;
  return (
    <>
      {next} in <Seconds key={nextRoundAt} at={nextRoundAt} breakSeconds={settings.breakSeconds} /> s
    </>
  );
}
