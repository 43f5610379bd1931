import { counted } from 'fairground/game';
import type { SummaryProps } from 'fairground/view';
import type { ReactNode } from 'react';
import type { rpsSpec } from '../spec.ts';
import { Habits } from './habits.tsx';

export function Summary({ snapshot, seat = 0 }: SummaryProps<typeof rpsSpec>): ReactNode {
  const { rounds, scores, habits } = snapshot.view;
  if (snapshot.party) return <p>{counted(rounds, 'round')}.</p>;
  const won = scores[seat] ?? 0;
  const lost = scores[1 - seat] ?? 0;
  return (
    <>
      <p>
        {counted(rounds, 'round')}: {won} won, {lost} lost, {rounds - won - lost} drawn.
      </p>
      {habits && <Habits habits={habits} />}
    </>
  );
}
