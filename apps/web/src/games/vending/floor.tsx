import { dollars, findPrize, VENDING_HELP, VENDING_MENU } from '@fairground/games/vending/spec.ts';
import type { Reply } from '@fairground/protocol';
import { useState, type ReactNode } from 'react';
import { z } from 'zod';
import { readFromHistory, saveInHistory } from '../../arcade/history-entry.ts';
import { Confirm } from '../../ui/confirm.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ErrorText } from '../../ui/field.tsx';
import { OneFieldForm } from '../../ui/one-field-form.tsx';
import { useShortcuts } from '../../ui/shortcut.ts';
import { useMedia } from '../../ui/use-media.ts';
import styles from './floor.module.css';
import { GuessForm } from './guess-form.tsx';
import { leaveWarning } from './leave-warning.ts';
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

/** The machine and its five-option menu. A typed guess goes in option 2's field, so a digit alone never costs anything. */
export function Floor({ scene, controls, setUp, board, children }: FloorProps): ReactNode {
  const [sheet, setSheet] = useState<'name' | 'winnings' | 'help' | 'exit'>();
  const [guessingIn, setGuessingIn] = useState(() => readFromHistory('guessingIn', z.string()));
  const [chosen, setChosen] = useState(FIRST_CHOICE);
  const [inviting, setInviting] = useState(false);
  const [error, setError] = useState<string>();
  const hasKeyboard = useMedia('(any-pointer: fine)');
  const guessing = !!scene && !!controls && guessingIn === scene.snapshot.matchId;
  const warning = scene && leaveWarning(scene.snapshot);
  const close = (): void => setSheet(undefined);
  const report = (reply: Reply): void => setError(reply.ok ? undefined : reply.error.message);

  /** The field stays open through a reload. */
  function setGuessing(matchId: string | undefined): void {
    setGuessingIn(matchId);
    setInviting(matchId !== undefined);
    saveInHistory('guessingIn', matchId);
  }

  function guess(number: number): void {
    if (!scene) return setSheet('name');
    setChosen(number);
    setInviting(false);
    void controls?.guess?.(number).then(report);
  }

  function beginGuessing(): void {
    if (!scene) return setError(NO_PLAYER);
    setGuessing(scene.snapshot.matchId);
  }

  // A spectator has the two that change nothing.
  const options = [
    controls && (() => setSheet('name')),
    controls && beginGuessing,
    () => (scene ? setSheet('winnings') : setError(NO_PLAYER)),
    () => setSheet('help'),
    controls && (() => (warning ? setSheet('exit') : void controls.exit().then(report))),
  ];

  function choose(option: number): void {
    if (option < 1 || option > options.length)
      return setError(`There is no option ${option}. Choose from 1 to ${options.length}.`);
    setError(undefined);
    options[option - 1]?.();
  }

  const menuKeys = Array.from('0123456789', (digit) => [digit, () => choose(Number(digit))] as const);
  useShortcuts(guessing ? { escape: () => setGuessing(undefined) } : Object.fromEntries(menuKeys));

  return (
    <div className={styles.floor}>
      <div className={styles.stand}>
        <Machine
          key={scene?.snapshot.matchId}
          scene={scene}
          onGuess={controls && guess}
          chosen={chosen}
          inviting={inviting}
        />
        <p className="visually-hidden" role="status">
          {scene && describeDraw(scene)}
        </p>
      </div>
      <div className="stack">
        {board}
        {guessing && (
          <GuessForm autoFocus={hasKeyboard} onGuess={guess} onClose={() => setGuessing(undefined)} />
        )}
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
                Tap a prize, or type its number and <kbd>Enter</kbd>. Menu: <kbd>Esc</kbd>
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
            hint={scene ? `This ends the game in play. ${warning ?? ''}` : 'Spectators will see it.'}
            initial={setUp?.name}
            submit={controls.newPlayer}
            onDone={close}
          />
          {setUp?.settings}
        </Dialog>
      )}
      {sheet === 'exit' && controls && (
        <Confirm
          question="End this game?"
          warning={warning}
          answer="Exit"
          send={controls.exit}
          onClose={close}
        />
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
