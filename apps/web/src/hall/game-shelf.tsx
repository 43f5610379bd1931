import { foldText } from '@fairground/protocol';
import { accentOf, Button, Field, type GameView } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import styles from './game-shelf.module.css';

/** So many are shown at first, so that the live rooms stay within reach. */
const SHOWN = 12;

/** The games that have no cabinet, as small cards, the newest first. */
export default function GameShelf({ games }: { games: GameView[] }): ReactNode {
  const [search, setSearch] = useState('');
  const [isOpen, setOpen] = useState(false);
  const found = games
    .toReversed()
    .filter(({ title, tagline }) => foldText(title + tagline).includes(foldText(search)));
  return (
    <section className={`stack ${styles.shelf}`} aria-labelledby="more-games">
      <div className={`row ${styles.head}`}>
        <h2 id="more-games">More games</h2>
        {games.length > SHOWN && (
          <Field type="search" label="Find a game" value={search} onChange={setSearch} />
        )}
      </div>
      {found.length === 0 && <p className="soft">No game matches that.</p>}
      <ul className={styles.cards}>
        {found.slice(0, isOpen ? undefined : SHOWN).map((gameView) => (
          <li key={gameView.id} style={accentOf(gameView)}>
            <div className="artwork">
              <gameView.Artwork />
            </div>
            <Link
              className="stretched-link"
              to={`/play/${gameView.id}`}
              aria-label={`Play ${gameView.title}`}
            >
              <bdi>{gameView.title}</bdi>
            </Link>
            <p className="hint" dir="auto">
              {gameView.tagline}
            </p>
          </li>
        ))}
      </ul>
      {!isOpen && found.length > SHOWN && (
        <div className="centered">
          <Button onClick={() => setOpen(true)}>Show all {found.length}</Button>
        </div>
      )}
    </section>
  );
}
