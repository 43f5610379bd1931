import { counted } from 'fairground/game';
import { Link, PlayerName, Scoreboard, useSnapshot, type SnapshotSource } from 'fairground/view';
import type { ReactNode } from 'react';
import { shipShape } from '../scene/shapes.ts';
import type { AsteroidsSnapshot } from '../spec.ts';
import styles from './hud.module.css';
import { seatInk } from './render/palette.ts';
import { SvgShape } from './render/svg-shape.tsx';

/** More ships than this are shown as one and a number. */
const MOST_IN_A_ROW = 5;

function Ships({ seat, count, isBrief }: { seat: number; count: number; isBrief: boolean }): ReactNode {
  const asNumber = isBrief || count > MOST_IN_A_ROW;
  return (
    <span className={styles.ships} role="img" aria-label={counted(count, 'ship')}>
      {Array.from({ length: asNumber ? 1 : count }, (_, index) => (
        <svg key={index} viewBox="-16 -21 32 37">
          <SvgShape shape={shipShape('currentColor', 'vector', seat)} transform="rotate(-90)" />
        </svg>
      ))}
      {asNumber && `×${count}`}
    </span>
  );
}

export function Hud({ source }: { source: SnapshotSource<AsteroidsSnapshot> }): ReactNode {
  const { view, seats, options } = useSnapshot(source);
  const isCrew = seats.length > 1;
  return (
    <ul className={styles.hud} aria-label="Scores" data-crew={isCrew}>
      {seats.map((seat, index) => (
        <li key={index} style={{ color: seatInk(options, index) }}>
          <span className={`truncate ${styles.pilot}`}>
            {isCrew ? <PlayerName seat={seat} among={seats} /> : 'Score'}
          </span>{' '}
          <output aria-live="off">{view.scores[index]}</output>
          <Ships seat={index} count={view.lives[index] ?? 0} isBrief={isCrew} />
        </li>
      ))}
      <li className={styles.wave}>
        <span className="soft">Wave</span> <b>{view.wave}</b>
      </li>
    </ul>
  );
}

export function Ending({ source }: { source: SnapshotSource<AsteroidsSnapshot> }): ReactNode {
  const { view, seats, options } = useSnapshot(source);
  return (
    <>
      <Scoreboard seats={seats} scores={view.scores} colorOf={(seat) => seatInk(options, seat)} />
      <p>
        Reached wave {view.wave}.{' '}
        {options.sceneId && <Link to={`/scenes/${options.sceneId}`}>Open this scene</Link>}
      </p>
    </>
  );
}
