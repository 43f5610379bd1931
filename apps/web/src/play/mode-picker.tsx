import type { Connection } from '@fairground/client';
import type { Visibility } from '@fairground/protocol';
import { useRef, useState, type ReactNode } from 'react';
import type { Cabinet } from '../games/cabinet.ts';
import { signUp, usePlayer } from '../player/identity.ts';
import { Button } from '../ui/button.tsx';
import { ErrorText, Field, Switch } from '../ui/field.tsx';
import { Icon } from '../ui/icon.tsx';
import { useRequest } from '../ui/use-request.ts';
import { HowToPlay } from './how-to-play.tsx';
import styles from './mode-picker.module.css';
import { useOpenRoom, type Entered } from './use-open-room.ts';

export interface Mode {
  title: string;
  detail: string;
  /** Controls for this mode alone, such as a `Choice`. */
  settings?: ReactNode;
  /** Usually `connection.create(game, options, settings)`. */
  enter: (connection: Connection, settings: { visibility: Visibility }) => Entered;
}

interface ModePickerProps {
  cabinet: Cabinet;
  /** Enter in the name field starts the first. */
  modes: Mode[];
  /** Stands under the modes. */
  children?: ReactNode;
}

/** The usual play page: a name if the tab has none, one button a mode, and the how-to-play card. */
export function ModePicker({ cabinet, modes, children }: ModePickerProps): ReactNode {
  const player = usePlayer();
  const openRoom = useOpenRoom();
  const nameInput = useRef<HTMLInputElement>(null);
  const [name, setName] = useState('');
  const [switching, setSwitching] = useState(false);
  const [listed, setListed] = useState(true);
  const naming = useRequest();
  const entering = useRequest();
  const needsName = !player || switching;

  const start = async (mode: Mode): Promise<void> => {
    if (needsName) {
      if (!(await naming.run(() => signUp(name))).ok) return nameInput.current?.focus();
      setSwitching(false);
    }
    const visibility = listed ? 'public' : 'unlisted';
    await entering.run(() => openRoom((connection) => mode.enter(connection, { visibility })));
  };

  return (
    <div className={styles.picker}>
      <form className="stack" onSubmit={(event) => event.preventDefault()}>
        {needsName ? (
          <Field
            ref={nameInput}
            label="Your name"
            hint="Other players and spectators will see it."
            autoFocus
            error={naming.error}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        ) : (
          <div className={styles.player}>
            <p>
              Playing as <bdi>{player.name}</bdi>
            </p>
            <Button variant="quiet" onClick={() => setSwitching(true)}>
              Somebody else?
            </Button>
          </div>
        )}
        <ErrorText>{entering.error}</ErrorText>
        <ul className={styles.modes} aria-busy={entering.busy}>
          {modes.map((mode) => (
            <li key={mode.title}>
              <button type="submit" disabled={naming.busy || entering.busy} onClick={() => void start(mode)}>
                <strong>{mode.title}</strong> <span>{mode.detail}</span>
                <Icon name="arrow" />
              </button>
              {mode.settings && <div className={styles.settings}>{mode.settings}</div>}
            </li>
          ))}
        </ul>
        <Switch label="List my game in the hall" checked={listed} onChange={setListed} />
        {children}
      </form>
      <div className="stack">
        <div className={styles.artwork} aria-hidden="true">
          <cabinet.Artwork />
        </div>
        <HowToPlay cabinet={cabinet} />
      </div>
    </div>
  );
}
