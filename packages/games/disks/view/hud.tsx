import { counted } from 'fairground/game';
import { PlayerName, Scoreboard, useSnapshot, type SnapshotSource } from 'fairground/view';
import type { ReactNode } from 'react';
import type { DisksSnapshot } from '../spec.ts';
import styles from './hud.module.css';
import { seatColor } from './palette.ts';

function Lives({ count }: { count: number }): ReactNode {
  return (
    <span className={styles.lives} role="img" aria-label={counted(count, 'life', 'lives')}>
      {Array.from({ length: count }, (_, life) => (
        <i key={life} />
      ))}
    </span>
  );
}

export function Hud({ source }: { source: SnapshotSource<DisksSnapshot> }): ReactNode {
  const { view, seats, options } = useSnapshot(source);
  const isRace = seats.length > 1;
  const isArcade = options.mode === 'arcade';
  return (
    <ul className={styles.hud} aria-label="Scores" data-race={isRace}>
      {seats.map((seat, index) => (
        <li key={index} style={{ color: seatColor(index) }} data-out={view.lives[index] === 0}>
          {isRace && <span className={styles.badge}>{index + 1}</span>}
          <span className={`truncate ${styles.name}`}>
            {isRace ? <PlayerName seat={seat} among={seats} /> : 'Score'}
          </span>{' '}
          <output key={view.scores[index]} aria-live="off">
            {view.scores[index]}
          </output>
          {isArcade && <Lives count={view.lives[index] ?? 0} />}
        </li>
      ))}
      {isArcade && !isRace && (
        <li>
          <span className="soft">Level</span> <b>{view.level}</b>
        </li>
      )}
    </ul>
  );
}

export function Ending({ source }: { source: SnapshotSource<DisksSnapshot> }): ReactNode {
  const { view, seats, options, result } = useSnapshot(source);
  const crash = seats.length > 1 ? 'Every ship is out.' : 'The ship hit a hazard.';
  return (
    <>
      <Scoreboard seats={seats} scores={view.scores} colorOf={seatColor} />
      {options.mode === 'arcade' && <p>Reached level {view.level}.</p>}
      {options.mode === 'classic' && result?.reason === 'finished' && <p>{crash}</p>}
    </>
  );
}
