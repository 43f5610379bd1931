import { LIMITS, type AdminHealth, type BudgetKind, type BudgetUse } from '@fairground/protocol';
import { Banner } from '@fairground/view';
import type { ReactNode } from 'react';
import { when } from '../ui/format.ts';
import styles from './admin.module.css';
import { Row } from './list.tsx';

/** Those with a flag are measured in bytes. */
const KINDS: Record<BudgetKind, { title: string; flag?: string }> = {
  records: { title: 'Match records', flag: '--record-budget' },
  replays: { title: 'Replays', flag: '--replay-budget' },
  scenes: { title: 'Scenes' },
  tournaments: { title: 'Ended contests' },
  guests: { title: 'Unused guests' },
};

function amountOf({ kind, used, budget }: BudgetUse): string {
  return KINDS[kind].flag
    ? `${(used / 1e6).toFixed(1)} of ${(budget / 1e6).toLocaleString()} MB`
    : `${used.toLocaleString()} of ${budget.toLocaleString()}`;
}

function warningOf(use: BudgetUse): string {
  const { title, flag } = KINDS[use.kind];
  return [
    `${title} take up ${amountOf(use)}.`,
    'Beyond that, some are deleted: first those of bots, then those of whoever has the most.',
    use.deleted?.ofPeople ? `People have lost ${use.deleted.ofPeople.toLocaleString()} so far.` : '',
    flag ? `To keep more, raise ${flag}.` : 'A backup keeps them all.',
  ].join(' ');
}

/** What the admin should know before data is lost. It stands above every tab. */
export function StorageWarnings({ health: { damage, budgets } }: { health: AdminHealth }): ReactNode {
  return (
    <>
      {damage && <Banner text={damage} />}
      {budgets
        .filter(({ used, budget }) => budget > 0 && used * 100 > budget * LIMITS.budgetWarningPercent)
        .map((use) => (
          <Banner key={use.kind} text={warningOf(use)} />
        ))}
    </>
  );
}

export function Budgets({ budgets }: { budgets: BudgetUse[] }): ReactNode {
  return (
    <ul className={`stack ${styles.list}`}>
      {budgets.map((use) => (
        <Row
          key={use.kind}
          title={KINDS[use.kind].title}
          facts={[
            amountOf(use),
            ...(use.deleted
              ? [
                  `deleted: ${use.deleted.ofBots.toLocaleString()} of bots, ${use.deleted.ofPeople.toLocaleString()} of people`,
                  `latest: ${when(use.deleted.lastAt)}`,
                ]
              : ['none deleted']),
          ]}
        />
      ))}
    </ul>
  );
}
