import type { Room } from '@fairground/client';
import { useMemo, useSyncExternalStore, type ReactNode } from 'react';
import styles from './overlays.module.css';

/** For a player who has no life left, while the others play on. */
export function OutNotice({ room, isOut }: { room: Room; isOut: () => boolean }): ReactNode {
  const subscribe = useMemo(() => room.snapshots.add.bind(room.snapshots), [room]);
  if (!useSyncExternalStore(subscribe, isOut)) return null;
  return (
    <p className={styles.out} role="alert">
      <b>You are out.</b> Your score stands, and the others play on.
    </p>
  );
}
