import { useEffect, useState, type ReactNode } from 'react';
import { connect } from '../arcade/connection.ts';
import styles from './stage.module.css';

const PROBE_MS = 2000;
/** A bar lights for each of these that the round trip, in milliseconds, is under. */
const BARS = [400, 150, 60];

export function Latency(): ReactNode {
  const [ms, setMs] = useState<number | 'offline'>();
  useEffect(() => {
    const connection = connect();
    const probe = (): void => void connection.latency().then((trip) => setMs(trip ?? 'offline'));
    const timer = setInterval(probe, PROBE_MS);
    return () => clearInterval(timer);
  }, []);
  const isTimed = typeof ms === 'number';
  return (
    <p className={styles.latency} title="Round trip to the server">
      <svg viewBox="0 0 14 12" aria-hidden="true">
        {BARS.map((limit, bar) => (
          <rect
            key={limit}
            x={5 * bar}
            y={8 - 4 * bar}
            width="3.5"
            height={4 + 4 * bar}
            rx="1"
            data-lit={isTimed && ms < limit}
          />
        ))}
      </svg>
      <span>{isTimed ? `${Math.ceil(ms)} ms` : ms}</span>
    </p>
  );
}
