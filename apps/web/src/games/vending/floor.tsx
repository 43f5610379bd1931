import { dollars, findPrize, PRIZES, VENDING_HELP, VENDING_MENU, type Reply } from '@fairground/protocol';
import { useId, useState, type ReactNode } from 'react';
import { Dialog } from '../../ui/dialog.tsx';
import { ErrorText } from '../../ui/field.tsx';
import { OneFieldForm } from '../../ui/one-field-form.tsx';
import { useShortcuts } from '../../ui/shortcut.ts';
import styles from './floor.module.css';
import { Machine } from './machine.tsx';
import type { Scene } from './show.ts';
import { PrizeList, PrizeTable, Totals } from './winnings.tsx';

const NO_PLAYER = 'There is no player yet. Set up a new player first.';
const FIRST_CHOICE = 3;

export interface Controls {
  newPlayer: (name: string) => Promise<Reply>;
  guess?: (number: number) => Promise<Reply>;
  exit: () => Promise<Reply>;
}

interface FloorProps {
  /** Undefined while the machine has no player. */
  scene?: Scene;
  /** Undefined for a spectator. */
  controls: Controls | undefined;
  /** For option 1: a name to offer, and more to ask. */
  setUp?: { name?: string; settings: ReactNode };
  /** Above the menu, and below it. */
  board: ReactNode;
  children?: ReactNode;
}

function describeDraw({ snapshot: { view } }: Scene): string {
  if (!view.last) return '';
  const { guess, drawn, nonce } = view.last;
  const { name, worth } = findPrize(guess);
  const outcome = guess === drawn ? `Won a ${name}, worth ${dollars(worth)}!` : 'No prize.';
  return `Guess ${nonce + 1}: picked ${guess}, and the machine drew ${drawn}. ${outcome}`;
}

/** The machine and its five-option menu. As in the text version, the digits mean a guess only after option 2. */
export function Floor({ scene, controls, setUp, board, children }: FloorProps): ReactNode {
  const [sheet, setSheet] = useState<'name' | 'winnings' | 'help'>();
  const [guessingIn, setGuessingIn] = useState<string>();
  const [chosen, setChosen] = useState(FIRST_CHOICE);
  const [inviting, setInviting] = useState(false);
  const [error, setError] = useState<string>();
  const handleId = useId();
  const guessing = !!scene && !!controls && guessingIn === scene.snapshot.matchId;
  const close = (): void => setSheet(undefined);
  const report = (reply: Reply): void => setError(reply.ok ? undefined : reply.error.message);

  function guess(number: number): void {
    if (!scene) return setSheet('name');
    setChosen(number);
    setInviting(false);
    setGuessingIn(scene.snapshot.matchId);
    void controls?.guess?.(number).then(report);
  }

  function beginGuessing(): void {
    if (!scene) return setError(NO_PLAYER);
    setGuessingIn(scene.snapshot.matchId);
    setInviting(true);
    document.getElementById(handleId)?.focus();
  }

  // A spectator has the two that change nothing.
  const options = [
    controls && (() => setSheet('name')),
    controls && beginGuessing,
    () => (scene ? setSheet('winnings') : setError(NO_PLAYER)),
    () => setSheet('help'),
    controls && (() => void controls.exit().then(report)),
  ];

  function choose(option: number): void {
    setError(undefined);
    options[option - 1]?.();
  }

  function press(digit: number): void {
    const known = digit >= 1 && digit <= (guessing ? PRIZES : options).length;
    if (known) return guessing ? guess(digit) : choose(digit);
    setError(
      guessing
        ? `There is no prize ${digit}. Guess from 1 to ${PRIZES.length}. Nothing was charged.`
        : `There is no option ${digit}. Choose from 1 to ${options.length}.`,
    );
  }

  useShortcuts({
    ...Object.fromEntries(Array.from('0123456789', (digit) => [digit, () => press(Number(digit))])),
    escape: () => setGuessingIn(undefined),
  });

  return (
    <div className={styles.floor}>
      <div className={styles.stand}>
        <Machine
          key={scene?.snapshot.matchId}
          scene={scene}
          onGuess={controls && guess}
          chosen={chosen}
          inviting={inviting}
          handleId={handleId}
        />
        <p className="visually-hidden" role="status">
          {scene && describeDraw(scene)}
        </p>
      </div>
      <div className="stack">
        {board}
        <section className={styles.menu} aria-label="Menu" data-guessing={guessing}>
          {VENDING_MENU.map((label, index) => (
            <button
              key={label}
              type="button"
              disabled={!options[index]}
              data-lit={!!controls && index === (scene ? 1 : 0)}
              onClick={() => choose(index + 1)}
            >
              <span>({index + 1})</span> {label}
            </button>
          ))}
          <p className="soft" aria-live="polite">
            {guessing ? (
              <>
                Tap a prize, or press <kbd>1</kbd> to <kbd>{PRIZES.length}</kbd>. Menu: <kbd>Esc</kbd>
              </>
            ) : (
              `Choose an option${scene && controls ? ', or tap a prize' : ''}.`
            )}
          </p>
          <ErrorText>{error}</ErrorText>
        </section>
        {children}
      </div>
      {sheet === 'name' && controls && (
        <Dialog title={VENDING_MENU[0]} onClose={close}>
          <OneFieldForm
            label="Player’s name"
            action="Start"
            hint={scene ? 'This ends the game in play, and checks its draws.' : 'Spectators will see it.'}
            initial={setUp?.name}
            submit={controls.newPlayer}
            onDone={close}
          />
          {setUp?.settings}
        </Dialog>
      )}
      {sheet === 'winnings' && scene && (
        <Dialog title={VENDING_MENU[2]} onClose={close}>
          <p>
            Player: <bdi>{scene.snapshot.seats[0]?.name}</bdi>
          </p>
          <PrizeList prizes={scene.snapshot.view.prizes} />
          <Totals winnings={scene.snapshot.view} />
        </Dialog>
      )}
      {sheet === 'help' && (
        <Dialog title="Game Help" onClose={close}>
          <p>{VENDING_HELP.join(' ')}</p>
          <PrizeTable />
        </Dialog>
      )}
    </div>
  );
}
