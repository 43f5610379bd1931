import { Icon } from '@fairground/view';
import type { ReactNode } from 'react';
import styles from './spectator-count.module.css';

export function SpectatorCount({ count }: { count: number }): ReactNode {
  return (
    <span className={styles.count}>
      <Icon name="eye" />
      {count} watching
    </span>
  );
}
