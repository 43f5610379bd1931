import type { ReactNode } from 'react';
import styles from './status.module.css';
import type { LinkState } from './use-link.ts';

/** A bar lights for each of these that the round trip, in milliseconds, is under. */
const BARS = [400, 150, 60];

export function Latency({ isDown, roundTripMs: ms }: LinkState): ReactNode {
  const isTimed = ms !== undefined;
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
      <span>{isTimed ? `${Math.ceil(ms)} ms` : isDown && 'offline'}</span>
    </p>
  );
}
