import type { Card } from '@fairground/protocol';
import { Button, useStore } from '@fairground/view';
import { useEffect, useLayoutEffect, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { joinCode, withJoinCode } from '../api/join-code.ts';
import { useArcadeName } from '../api/server-info.ts';
import { QrCode } from '../share/qr-code.tsx';
import { WithAddress } from '../share/share-link.tsx';
import { cardPath } from '../sign-in/card-link.ts';
import styles from './cards.module.css';

export type PrintedCard = Card & { realName?: string };

function OneCard({ card, base }: { card: PrintedCard; base: string }): ReactNode {
  const arcadeName = useArcadeName();
  const code = useStore(joinCode);
  const lines = {
    ...(code && { 'Join code': code }),
    Username: card.username,
    Password: card.password,
  };
  return (
    <li className={styles.card} translate="no">
      <div>
        <h2>
          <bdi>{card.realName ?? card.name}</bdi>
        </h2>
        <p>
          plays as <bdi>{card.name}</bdi> at <bdi>{arcadeName}</bdi>
        </p>
      </div>
      <QrCode text={withJoinCode(new URL(cardPath(card), base))} subject="signing in" />
      <dl>
        {Object.entries(lines).map(([label, text]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd data-field={label}>{text}</dd>
          </div>
        ))}
      </dl>
      <code>{new URL('sign-in', base).href}</code>
    </li>
  );
}

/** Sign-in cards, ready to print. They take the place of the whole app, so that nothing else is printed. */
export function Cards({ cards, onClose }: { cards: PrintedCard[]; onClose: () => void }): ReactNode {
  const [isPrinted, setPrinted] = useState(false);
  useLayoutEffect(() => {
    const app = document.getElementById('root');
    app?.toggleAttribute('hidden', true);
    scrollTo(0, 0);
    return () => void app?.toggleAttribute('hidden', false);
  }, []);
  useEffect(() => {
    if (isPrinted) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [isPrinted]);

  return createPortal(
    <main className={`stack ${styles.page}`}>
      <header className="stack">
        <h1>Sign-in {cards.length === 1 ? 'card' : 'cards'}</h1>
        <p className="soft">
          The passwords are shown only now, so print them or save them as a PDF. If a card is lost, you can
          make a new one.
        </p>
        <div className="row">
          <Button
            variant="primary"
            autoFocus
            onClick={() => {
              setPrinted(true);
              print();
            }}
          >
            Print
          </Button>
          <Button onClick={onClose}>Done</Button>
        </div>
      </header>
      <WithAddress>
        {(base) => (
          <ul className={styles.cards}>
            {cards.map((card) => (
              <OneCard key={card.playerId} card={card} base={base} />
            ))}
          </ul>
        )}
      </WithAddress>
    </main>,
    document.body,
  );
}
