import type { Room } from '@fairground/client';
import { formatTime, useSelected } from '@fairground/view';
import { useEffect, useState, type ReactNode } from 'react';
import styles from './night.module.css';

const REFRESH_MS = 200;
const URGENT_MS = 10_000;

function Countdown({ fromMs }: { fromMs: number }): ReactNode {
  const [clock, setClock] = useState({ fromMs, elapsedMs: 0 });
  useEffect(() => {
    const since = performance.now();
    const interval = setInterval(
      () => setClock({ fromMs, elapsedMs: performance.now() - since }),
      REFRESH_MS,
    );
    return () => clearInterval(interval);
  }, [fromMs]);
  const leftMs = Math.max(0, fromMs - (clock.fromMs === fromMs ? clock.elapsedMs : 0));
  return (
    <p
      className={styles.clock}
      role="timer"
      aria-label="Time left in the round"
      data-urgent={leftMs < URGENT_MS}
    >
      Round ends in <b>{formatTime(1000 * Math.ceil(leftMs / 1000))}</b>
    </p>
  );
}

/** The time left in a turn-based round. A real-time match shows its own. */
export function RoundClock({ room }: { room: Room }): ReactNode {
  const leftMs = useSelected(room.snapshots, () => room.snapshot.roundLeftMs);
  const isHeld = useSelected(room.snapshots, () => room.snapshot.pausedBy === 'organiser');
  if (isHeld) return <p className={styles.clock}>Paused</p>;
  return leftMs !== undefined && <Countdown fromMs={leftMs} />;
}
