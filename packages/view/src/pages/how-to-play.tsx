import { useEffect, useState, type ReactNode } from 'react';
import { z } from 'zod';
import { rememberedStore } from '../common/store.ts';
import { useShortcuts } from '../keys/shortcut.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import type { GameView } from './game-view.ts';
import styles from './how-to-play.module.css';

const cardsSeen = rememberedStore('cards-seen', z.array(z.string()), []);

function Instructions({ gameView: { id, howToPlay } }: { gameView: GameView }): ReactNode {
  useEffect(() => {
    if (!cardsSeen.get().includes(id)) cardsSeen.set([...cardsSeen.get(), id]);
  }, [id]);
  return (
    <>
      <p>{howToPlay.aim}</p>
      <dl className={styles.controls}>
        {howToPlay.controls.map(({ keys, does }) => (
          <div key={does}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

/** The card with a game's aim and controls. Once it has been on a page, rooms no longer show it unasked. */
export function HowToPlay({ gameView, children }: { gameView: GameView; children?: ReactNode }): ReactNode {
  return (
    <section className={`panel ${styles.card}`} aria-label="How to play">
      <h2>How to play</h2>
      <Instructions gameView={gameView} />
      {children}
    </section>
  );
}

/** The card for a player who came straight to a room. It is no modal, so it never stands in the way of play. */
export function FirstPlayCard({ gameView }: { gameView: GameView }): ReactNode {
  const [shown, setShown] = useState(() => !cardsSeen.get().includes(gameView.id));
  if (!shown) return null;
  return (
    <HowToPlay gameView={gameView}>
      <div>
        <Button onClick={() => setShown(false)}>Got it</Button>
      </div>
    </HowToPlay>
  );
}

/** Opens the card on a click, or on `?`. */
export function HelpButton({ gameView }: { gameView: GameView }): ReactNode {
  const [open, setOpen] = useState(false);
  useShortcuts({ '?': () => setOpen(true) });
  return (
    <>
      <IconButton variant="plain" icon="help" label="How to play" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="How to play" onClose={() => setOpen(false)}>
          <Instructions gameView={gameView} />
        </Dialog>
      )}
    </>
  );
}
