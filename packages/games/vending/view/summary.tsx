import type { SummaryProps } from 'fairground/view';
import type { ReactNode } from 'react';
import type { vendingSpec } from '../spec.ts';
import { useAudits, Verdicts } from './verdicts.tsx';
import { PrizeList, Totals } from './winnings.tsx';

export function Summary({ snapshot }: SummaryProps<typeof vendingSpec>): ReactNode {
  const checked = useAudits(snapshot.roomId);

  const winnings = snapshot.view.summary ?? snapshot.view;
  return (
    <div className="stack" style={{ textAlign: 'left' }}>
      <Totals winnings={winnings} />
      <PrizeList prizes={winnings.prizes} />
      <Verdicts of={checked} />
    </div>
  );
}
