import type { ReactNode } from 'react';
import { ordinal } from '../common/ordinal.ts';
import { Emblem } from './emblem.tsx';
import { PlayerName, type Marked } from '../ui/player-name.tsx';
import styles from './podium.module.css';

const PLACES = [1, 2, 3];
const NAMES_ON_A_STEP = 3;
const LONG_NAME = 20;
const BULBS = Array.from({ length: 13 }, (_, bulb) => (Math.PI * (bulb + 0.5)) / 13);

function Cup(): ReactNode {
  return (
    <svg className={styles.cup} viewBox="0 0 200 118" aria-hidden="true">
      {BULBS.map((angle) => (
        <circle key={angle} cx={100 - 92 * Math.cos(angle)} cy={104 - 96 * Math.sin(angle)} r="3.6" />
      ))}
      <path
        d="M72 46H54c0 18 8 27 24 29M128 46h18c0 18-8 27-24 29"
        fill="none"
        stroke="#e0a030"
        strokeWidth="6"
      />
      <path d="M95 84h10l3 20H92zM78 104h44v11H78z" fill="#e0a030" />
      <path d="M70 34h60v26a30 30 0 0 1-60 0z" fill="var(--bulb)" />
      <path d="M78 41v19c0 7 2 12 6 16" fill="none" stroke="#fff9" strokeWidth="3" strokeLinecap="round" />
      <path d="m100 46 4 9 10 1-7.5 6.5 2.5 10-9-5.5-9 5.5 2.5-10L86 56l10-1z" fill="var(--ink)" />
    </svg>
  );
}

interface PodiumProps {
  players: (Marked & { rank: number | null; points?: number; emblem?: number })[];
}

/** The first three places. Equals share a step. It is sized in em. */
export function Podium({ players }: PodiumProps): ReactNode {
  return (
    <ol className={styles.podium} aria-label="Podium">
      {PLACES.map((place) => {
        const placed = players.filter(({ rank }) => rank === place);
        const points = placed[0]?.points;
        if (placed.length === 0) return null;
        return (
          <li key={place} data-place={place}>
            {place === 1 && <Cup />}
            {placed.slice(0, NAMES_ON_A_STEP).map((player, index) => (
              <p key={index} data-long={player.name.length > LONG_NAME}>
                {player.emblem !== undefined && <Emblem emblem={player.emblem} />}{' '}
                <PlayerName seat={player} among={players} />
              </p>
            ))}
            {placed.length > NAMES_ON_A_STEP && <p>and {placed.length - NAMES_ON_A_STEP} more</p>}
            <div className={styles.step}>
              <b>{ordinal(place)}</b>
              {points !== undefined && `${points.toLocaleString()} ${points === 1 ? 'point' : 'points'}`}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
