import { z, type Reply } from 'fairground/game';
import {
  Confirm,
  Dialog,
  describeError,
  ErrorText,
  OneFieldForm,
  readFromHistory,
  saveInHistory,
  useMedia,
  useShortcuts,
} from 'fairground/view';
import { useState, type ReactNode } from 'react';
import { dollars, findPrize, VENDING_HELP, VENDING_MENU } from '../spec.ts';
import { GuessForm } from './guess-form.tsx';
import { leaveWarning } from './leave-warning.ts';
import type { Display } from './machine/animator.ts';
import { Machine } from './machine/machine.tsx';
import styles from './menu.module.css';
import { PrizeList, PrizeTable, Totals } from './winnings.tsx';

const NO_PLAYER = 'There is no player yet. Set up a new player first.';
const CONTEST_WARNING = 'Your game ends here, with the score that you have now.';
const FIRST_CHOICE = 3;

export interface MenuActions {
  newPlayer: (name: string) => Promise<Reply>;
  guess?: (number: number) => Promise<Reply>;
  exit: () => Promise<Reply>;
}

interface MachineMenuProps {
  /** Undefined while the machine has no player. */
  display?: Display;
  /** Undefined for a spectator. */
  actions: MenuActions | undefined;
  /** A contest's seat is for one player and one game, and any number of guesses makes a score. */
  isContest?: boolean;
  /** For option 1: a name to offer, and more to ask. */
  setUp?: { name?: string; settings: ReactNode };
  /** Above the menu, and below it. */
  board: ReactNode;
  children?: ReactNode;
}

function describeDraw({ snapshot: { view } }: Display): string {
  if (!view.last) return '';
  const { guess, drawn, nonce } = view.last;
  const { name, worth } = findPrize(guess);
  const outcome = guess === drawn ? `Won a ${name}, worth ${dollars(worth)}!` : 'No prize.';
  return `Guess ${nonce + 1}: picked ${guess}, and the machine drew ${drawn}. ${outcome}`;
}

/** The machine and its five-option menu. A typed guess goes in option 2's field, so a digit alone never costs anything. */
export function MachineMenu({
  display,
  actions,
  isContest = false,
  setUp,
  board,
  children,
}: MachineMenuProps): ReactNode {
  const [sheet, setSheet] = useState<'name' | 'winnings' | 'help' | 'exit'>();
  const [guessingIn, setGuessingIn] = useState(() => readFromHistory('guessingIn', z.string()));
  const [chosen, setChosen] = useState(FIRST_CHOICE);
  const [inviting, setInviting] = useState(false);
  const [error, setError] = useState<string>();
  const hasKeyboard = useMedia('(any-pointer: fine)');
  const guessing = !!display && !!actions && guessingIn === display.snapshot.matchId;
  const warning = display && (isContest ? CONTEST_WARNING : leaveWarning(display.snapshot));
  const isSpent = isContest && !display;
  const close = (): void => setSheet(undefined);
  const report = (reply: Reply): void => setError(reply.ok ? undefined : describeError(reply.error));

  /** The field stays open through a reload. */
  function setGuessing(matchId: string | undefined): void {
    setGuessingIn(matchId);
    setInviting(matchId !== undefined);
    saveInHistory('guessingIn', matchId);
  }

  function guess(number: number): void {
    if (!display) return setSheet('name');
    setChosen(number);
    setInviting(false);
    void actions?.guess?.(number).then(report);
  }

  function beginGuessing(): void {
    if (!display) return setError(NO_PLAYER);
    setGuessing(display.snapshot.matchId);
  }

  // A spectator gets only the two options that change nothing.
  const options = [
    actions && !isContest ? () => setSheet('name') : undefined,
    actions && !isSpent ? beginGuessing : undefined,
    isSpent ? undefined : () => (display ? setSheet('winnings') : setError(NO_PLAYER)),
    () => setSheet('help'),
    actions && (() => (warning ? setSheet('exit') : void actions.exit().then(report))),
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
    <div className={`stack ${styles.layout}`}>
      <div className={styles.stand}>
        <Machine
          key={display?.snapshot.matchId}
          display={display}
          onGuess={actions && !isSpent ? guess : undefined}
          chosen={chosen}
          inviting={inviting}
        />
        <p className="visually-hidden" role="status">
          {display && describeDraw(display)}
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
              hidden={isContest && index === 0}
              disabled={!options[index]}
              data-lit={!!actions && index === (display ? 1 : 0)}
              onClick={() => choose(index + 1)}
            >
              <span>({index + 1})</span> {label}
            </button>
          ))}
          <p className="hint" aria-live="polite">
            {guessing ? (
              <>
                Tap a prize, or type its number and <kbd>Enter</kbd>. Menu: <kbd>Esc</kbd>
              </>
            ) : (
              `Choose an option${display && actions ? ', or tap a prize' : ''}.`
            )}
          </p>
          <ErrorText>{error}</ErrorText>
        </section>
        {children}
      </div>
      {sheet === 'name' && actions && (
        <Dialog title={VENDING_MENU[0]} onClose={close}>
          <OneFieldForm
            label="Player’s name"
            action="Start"
            hint={display ? `This ends the game in play. ${warning ?? ''}` : 'Spectators will see it.'}
            initial={setUp?.name}
            submit={actions.newPlayer}
            onDone={close}
          />
          {setUp?.settings}
        </Dialog>
      )}
      {sheet === 'exit' && actions && (
        <Confirm
          question="End this game?"
          warning={warning}
          answer="Exit"
          send={actions.exit}
          onClose={close}
        />
      )}
      {sheet === 'winnings' && display && (
        <Dialog title={VENDING_MENU[2]} onClose={close}>
          <p>
            Player: <bdi>{display.snapshot.seats[0]?.name}</bdi>
          </p>
          <PrizeList prizes={display.snapshot.view.prizes} />
          <Totals winnings={display.snapshot.view} />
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
