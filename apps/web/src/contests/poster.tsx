import { accentOf } from '@fairground/view';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { findView } from '../api/catalog.ts';
import styles from './posters.module.css';

interface PosterProps {
  game: string;
  title: string;
  to: string;
  children: ReactNode;
}

/** A card with a game's artwork, which is all one link. It goes in a `PosterList`. */
export function Poster({ game, title, to, children }: PosterProps): ReactNode {
  const gameView = findView(game);
  return (
    <li style={gameView && accentOf(gameView)}>
      <div className="artwork still" aria-hidden="true">
        {gameView && <gameView.Artwork />}
      </div>
      <div>
        <h3>
          <Link className="stretched-link" to={to}>
            <bdi>{title}</bdi>
          </Link>
        </h3>
        {children}
      </div>
    </li>
  );
}

export function PosterList({ children }: { children: ReactNode }): ReactNode {
  return <ul className={`columns ${styles.posters}`}>{children}</ul>;
}
