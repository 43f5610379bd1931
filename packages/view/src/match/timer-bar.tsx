import type { Envelope } from '@fairground/protocol';
import { useEffect, useState, type ReactNode } from 'react';
import styles from './timer-bar.module.css';

const REFRESH_MS = 200;
const URGENT_MS = 5000;

/** Counts down from what the last snapshot said. Only the server's clock ends the wait. */
export function TimerBar({
  timer,
  label,
}: {
  timer: NonNullable<Envelope['timer']>;
  label: string;
}): ReactNode {
  const [clock, setClock] = useState({ timer, elapsedMs: 0 });
  useEffect(() => {
    const since = performance.now();
    const interval = setInterval(() => setClock({ timer, elapsedMs: performance.now() - since }), REFRESH_MS);
    return () => clearInterval(interval);
  }, [timer]);
  const leftMs = Math.max(0, timer.remainingMs - (clock.timer === timer ? clock.elapsedMs : 0));
  return (
    <div className={styles.timer} role="timer" aria-label={label} data-urgent={leftMs < URGENT_MS}>
      <span>
        <i style={{ scale: `${leftMs / timer.totalMs} 1` }} />
      </span>
      {Math.ceil(leftMs / 1000)} s
    </div>
  );
}
