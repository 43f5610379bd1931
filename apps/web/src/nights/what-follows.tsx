import type { Night } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { Seconds } from '../contests/status.tsx';
import { titleOfRound } from './use-night.ts';

/** What follows a break, and when. */
export function WhatFollows({
  night: { rounds, round, status, nextRoundAt, settings },
}: {
  night: Night;
}): ReactNode {
  const next = rounds[round];
  const what = next ? `Next: ${titleOfRound(next)}` : 'The final podium';
  if (status === 'paused' && rounds[round - 1]?.status === 'skipped')
    return 'Nobody came to that round, so the night waits for its host.';
  if (status === 'paused') return `Paused. ${what}`;
  if (nextRoundAt === null) return what;
  return (
    <>
      {what}, in <Seconds key={nextRoundAt} at={nextRoundAt} breakSeconds={settings.breakSeconds} /> s
    </>
  );
}
