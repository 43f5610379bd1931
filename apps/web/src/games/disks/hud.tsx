import type { Room } from '@fairground/client';
import { counted } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { PlayerName } from '../../player/player-name.tsx';
import { useSnapshot } from '../../room/use-snapshot.ts';
import { Scoreboard } from '../../stage/scoreboard.tsx';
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

export function Hud({ room }: { room: Room }): ReactNode {
  const { view, seats, options } = useSnapshot(room, 'disks');
  const isRace = seats.length > 1;
  const isArcade = options.mode === 'arcade';
  return (
    <ul className={styles.hud} aria-label="Scores" data-race={isRace}>
      {seats.map((seat, index) => (
        <li key={index} style={{ color: seatColor(index) }} data-out={view.lives[index] === 0}>
          {isRace && <span className={styles.badge}>{index + 1}</span>}
          <span className={styles.name}>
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

export function Ending({ room }: { room: Room }): ReactNode {
  const { view, seats, options, result } = useSnapshot(room, 'disks');
  const crash = seats.length > 1 ? 'Every ship is out.' : 'The ship hit a hazard.';
  return (
    <>
      <Scoreboard seats={seats} scores={view.scores} colorOf={seatColor} />
      {options.mode === 'arcade' && <p>Reached level {view.level}.</p>}
      {options.mode === 'classic' && result?.reason === 'finished' && <p>{crash}</p>}
    </>
  );
}
