import { useRef, useState, type ReactNode } from 'react';
import type { Cabinet } from '../games/cabinet.ts';
import { signUp, usePlayer } from '../player/identity.ts';
import { Button } from '../ui/button.tsx';
import { ErrorText, Field } from '../ui/field.tsx';
import { Icon } from '../ui/icon.tsx';
import { useRequest } from '../ui/use-request.ts';
import { HowToPlay } from './how-to-play.tsx';
import { ListingSwitch } from './listing.tsx';
import styles from './mode-picker.module.css';
import { useOpenRoom, type EnterRoom } from './use-open-room.ts';

export interface Mode {
  title: string;
  detail: string;
  /** Controls for this mode alone, such as a `Choice`. */
  settings?: ReactNode;
  enter: EnterRoom;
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
  const naming = useRequest();
  const entering = useRequest();
  const needsName = !player || switching;

  const start = async (mode: Mode): Promise<void> => {
    if (needsName) {
      if (!(await naming.run(() => signUp(name))).ok) return nameInput.current?.focus();
      setSwitching(false);
    }
    await entering.run(() => openRoom(mode.enter));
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
        <ListingSwitch />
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
