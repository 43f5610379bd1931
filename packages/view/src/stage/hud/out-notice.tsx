import type { ReactNode } from 'react';
import { useSelected, type SnapshotSource } from '../../match/source.ts';
import styles from './overlays.module.css';

/** For a player who has no life left, while the others play on. */
export function OutNotice({ source, isOut }: { source: SnapshotSource; isOut: () => boolean }): ReactNode {
  if (!useSelected(source.snapshots, isOut)) return null;
  return (
    <p className={styles.out} role="alert">
      <b>You are out.</b> Your score stands, and the others play on.
    </p>
  );
}
