import { isSnapshotOf } from '@fairground/protocol';
import type { ReactNode } from 'react';
import type { SummaryProps } from '../cabinet.ts';
import { useAudits, Verdicts } from './verdicts.tsx';
import { PrizeList, Totals } from './winnings.tsx';

export function Summary({ snapshot }: SummaryProps): ReactNode {
  const checked = useAudits(snapshot.roomId);
  if (!isSnapshotOf(snapshot, 'vending')) return null;
  const winnings = snapshot.view.summary ?? snapshot.view;
  return (
    <div className="stack" style={{ textAlign: 'left' }}>
      <Totals winnings={winnings} />
      <PrizeList prizes={winnings.prizes} />
      <Verdicts of={checked} />
    </div>
  );
}
