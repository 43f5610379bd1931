import { IconButton } from '@fairground/view';
import type { ReactNode } from 'react';
import styles from './bracket.module.css';

interface PagerProps {
  /** From 1 to `last`. */
  at: number;
  last: number;
  onTurn: (round: number) => void;
  /** The heading between the buttons. */
  children: ReactNode;
}

export function Pager({ at, last, onTurn, children }: PagerProps): ReactNode {
  const turn = (label: string, to: number): ReactNode =>
    last > 1 && (
      <IconButton
        variant="plain"
        icon="arrow"
        label={label}
        disabled={to < 1 || to > last}
        onClick={() => onTurn(to)}
      />
    );
  return (
    <div className={styles.pager}>
      {turn('Earlier round', at - 1)}
      {children}
      {turn('Later round', at + 1)}
    </div>
  );
}
