import type { Seat } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { PlayerName } from '../../ui/player-name.tsx';
import styles from './scoreboard.module.css';

interface ScoreboardProps {
  seats: Seat[];
  scores: number[];
  colorOf: (seat: number) => string;
}

/** For an end screen: one big score, or everybody's, best first. */
export function Scoreboard({ seats, scores, colorOf }: ScoreboardProps): ReactNode {
  const rows = seats.map((seat, index) => ({ seat, index, score: scores[index] ?? 0 }));
  return (
    <dl className={`centered ${styles.scoreboard}`} data-alone={seats.length === 1}>
      {rows
        .sort((a, b) => b.score - a.score)
        .map(({ seat, index, score }) => (
          <div key={index}>
            <dt className="truncate">
              {seats.length === 1 ? 'Score' : <PlayerName seat={seat} among={seats} />}
            </dt>
            <dd style={{ color: colorOf(index) }}>{score.toLocaleString()}</dd>
          </div>
        ))}
    </dl>
  );
}
