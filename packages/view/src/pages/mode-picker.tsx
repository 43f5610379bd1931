import type { GameSpec } from '@fairground/protocol';
import { useRef, useState, type ReactNode } from 'react';
import type { z } from 'zod';
import { useAppHost } from '../common/host.ts';
import { useRequest } from '../common/use-request.ts';
import { BusyBanner } from '../ui/busy.tsx';
import { Button } from '../ui/button.tsx';
import { ErrorText, Field, Form } from '../ui/field.tsx';
import { Icon } from '../ui/icon.tsx';
import type { GameView } from './game-view.ts';
import { SignInHint } from '../ui/sign-in-hint.tsx';
import { HowToPlay } from './how-to-play.tsx';
import { ListingSwitch } from './listing.tsx';
import styles from './mode-picker.module.css';

export interface Mode<Spec extends GameSpec = GameSpec> {
  title: string;
  detail: string;
  /** Controls for this mode alone, such as a `Choice`. */
  settings?: ReactNode;
  options?: z.input<Spec['options']> & object;
  /** The other seats are held for those who get the invite link. */
  inviteOnly?: boolean;
  /** Joins somebody who is waiting with the same options, or else waits for somebody. */
  quickMatch?: boolean;
  /** Other ways into this mode, as small buttons under it. */
  others?: Way<Spec>[];
}

/** With `onBigScreen`, it is a game night of this one round, for a projector and phones. */
type Way<Spec extends GameSpec = GameSpec> = Pick<
  Mode<Spec>,
  'title' | 'options' | 'inviteOnly' | 'quickMatch'
> & {
  onBigScreen?: boolean;
};

interface ModePickerProps {
  gameView: GameView;
  /** Enter in the name field starts the first. */
  modes: Mode[];
  /** Its rooms are never listed, so the player is not asked. */
  unlisted?: boolean;
  /** Stands under the modes. */
  children?: ReactNode;
}

/** The usual play page: a name if the tab has none, one button a mode, and the how-to-play card. */
export function ModePicker({ gameView, modes, unlisted, children }: ModePickerProps): ReactNode {
  const { player, signUp, openRoom, openNight } = useAppHost();
  const nameInput = useRef<HTMLInputElement>(null);
  const [name, setName] = useState('');
  const [switching, setSwitching] = useState(false);
  const naming = useRequest();
  const entering = useRequest();
  const [chosen, setChosen] = useState<string>();
  const needsName = !player || switching;
  const stopWaiting = naming.stopWaiting ?? entering.stopWaiting;

  const start = async (mode: Mode, way: Way = mode): Promise<void> => {
    const { options, inviteOnly, quickMatch, onBigScreen } = way;
    setChosen(mode.title);
    if (needsName) {
      if (!(await naming.runPatiently(() => signUp(name))).ok) return nameInput.current?.focus();
      setSwitching(false);
    }
    await entering.runPatiently(() =>
      onBigScreen
        ? openNight(gameView.id, options)
        : openRoom(gameView.id, options, { inviteOnly, quickMatch }),
    );
  };

  return (
    <div className={styles.picker}>
      <Form className="stack">
        {needsName ? (
          <Field
            ref={nameInput}
            label="Your name"
            hint={<SignInHint />}
            autoFocus
            error={naming.error}
            value={name}
            onChange={setName}
          />
        ) : (
          <div className={`row ${styles.player}`}>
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
              {stopWaiting && mode.title === chosen && (
                <div className={styles.waiting}>
                  <BusyBanner outlook="Your game starts as soon as there is room." onCancel={stopWaiting} />
                </div>
              )}
              {mode.settings && <div className={styles.settings}>{mode.settings}</div>}
              {mode.others && (
                <div className={`row ${styles.others}`} role="group" aria-label={`More ways: ${mode.title}`}>
                  {mode.others.map((way) => (
                    <Button
                      key={way.title}
                      disabled={naming.busy || entering.busy}
                      onClick={() => void start(mode, way)}
                    >
                      {way.title}
                    </Button>
                  ))}
                </div>
              )}
            </li>
          ))}
        </ul>
        {!unlisted && <ListingSwitch />}
        {children}
      </Form>
      <div className="stack">
        <div className={`artwork ${styles.artwork}`} aria-hidden="true">
          <gameView.Artwork />
        </div>
        <HowToPlay gameView={gameView} />
      </div>
    </div>
  );
}
