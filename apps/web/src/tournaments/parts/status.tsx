import type { Tournament } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { Seconds } from '../../contests/status.tsx';
import { countEntrants } from '../../contests/wording.ts';
import { roundTitle } from './wording.ts';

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
