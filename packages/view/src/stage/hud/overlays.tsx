import { isContestRoom } from '@fairground/protocol';
import { useEffect, useState, type ReactNode } from 'react';
import { useCountdown, useTimeout } from '../../common/timers.ts';
import { MatchLinks, RematchButton, WinnerText } from '../../match/ending.tsx';
import { useRoomState, type Controls, type SnapshotSource } from '../../match/source.ts';
import { tone } from '../../sound/synth.ts';
import styles from './overlays.module.css';

/** Long enough to see the last explosion, and to stop hammering the keys. */
const ENDING_DELAY_MS = 900;

export function Countdown({ source }: { source: SnapshotSource }): ReactNode {
  const count = useCountdown(source.snapshot.timer?.remainingMs ?? 0);
  useEffect(() => tone({ frequency: 440, duration: 0.12, volume: 0.15 }), [count]);
  useEffect(() => {
    return () => {
      if (source.snapshot.phase === 'playing') tone({ frequency: 880, duration: 0.35, volume: 0.15 });
    };
  }, [source]);
  return (
    <div className={styles.countdown} role="timer" aria-live="assertive">
      <span key={count}>{count}</span>
    </div>
  );
}

/** Presses the end screen's highlighted button, if the stage shows one. */
export function pressHighlighted(stage: HTMLElement | null): void {
  stage?.querySelector<HTMLElement>('[data-ending] [data-variant=primary]')?.click();
}

/** Takes the focus from the game, but never from a dialog or a field. */
function focusIfIdle(panel: HTMLElement | null): void {
  if (!document.activeElement?.closest('dialog, input')) panel?.focus({ preventScroll: true });
}

interface GameOverProps {
  source: SnapshotSource;
  controls: Controls | undefined;
  title: string;
  again: ReactNode;
  children: ReactNode;
}

export function GameOver({ source, controls, title, again, children }: GameOverProps): ReactNode {
  const state = useRoomState(source);
  const seat = controls?.seat;
  const [shown, setShown] = useState(false);
  useTimeout(() => setShown(true), ENDING_DELAY_MS);
  if (!shown) return null;
  const canPlayAgain = seat !== undefined && !isContestRoom(state);
  return (
    <section
      ref={seat !== undefined ? focusIfIdle : undefined}
      className={styles.overlay}
      aria-label="Game over"
      tabIndex={0}
      data-ending
    >
      <h2>{state.result?.reason === 'time' ? 'Time is up' : title}</h2>
      {typeof state.result?.winner === 'number' && !state.party && (
        <p>
          <WinnerText state={state} seat={seat} />
        </p>
      )}
      {children}
      <div className="row">
        {(canPlayAgain && again) || <RematchButton source={source} controls={controls} />}
        {!state.night && <MatchLinks state={state} />}
      </div>
      {canPlayAgain && !again && (
        <p className={`hint ${styles.hint}`}>
          <kbd>Enter</kbd> plays again
        </p>
      )}
    </section>
  );
}
