import { accentOf, type GameView } from '@fairground/view';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import styles from './game-tile.module.css';

function ControlDeck(): ReactNode {
  return (
    <svg className={styles.deck} viewBox="0 0 220 44" aria-hidden="true">
      <path d="M13 0h194l13 32H0z" fill="#332759" />
      <path d="M13 0h194l3 7H10z" fill="#000" opacity=".3" />
      <rect y="32" width="220" height="12" rx="3" fill="#1d1536" />
      <rect y="31" width="220" height="2.5" rx="1" fill="var(--accent)" />
      <ellipse cx="58" cy="20" rx="16" ry="6" fill="#120b24" />
      <g className={styles.stick}>
        <path d="M58 19V2" stroke="#cfc6ea" strokeWidth="4" strokeLinecap="round" />
        <circle cx="58" cy="-3" r="9" fill="var(--accent)" />
        <circle cx="55" cy="-6" r="2.5" fill="#fff" opacity=".8" />
      </g>
      {['var(--accent)', 'var(--text)', 'var(--bulb)'].map((fill, index) => (
        <g key={fill} transform={`translate(${122 + index * 27} 18)`}>
          <ellipse cy="3" rx="11" ry="6" fill="#120b24" />
          <ellipse rx="9" ry="4.8" fill={fill} />
        </g>
      ))}
    </svg>
  );
}

/** A game in the hall, drawn as an arcade cabinet. All of it is the Play link. */
export function GameTile({ gameView }: { gameView: GameView }): ReactNode {
  return (
    <li className={styles.tile} style={accentOf(gameView)}>
      <h2 className={styles.marquee}>{gameView.title}</h2>
      <div className={styles.bezel} aria-hidden="true">
        <div className={`artwork ${styles.screen}`}>
          <gameView.Artwork />
        </div>
      </div>
      <ControlDeck />
      <div className={styles.base}>
        <p>{gameView.tagline}</p>
        <Link
          className={`stretched-link ${styles.play}`}
          to={`/play/${gameView.id}`}
          aria-label={`Play ${gameView.title}`}
        >
          Play
        </Link>
      </div>
    </li>
  );
}
