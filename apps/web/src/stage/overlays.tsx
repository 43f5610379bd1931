import type { Room } from '@fairground/client';
import { useEffect, useState, type ReactNode } from 'react';
import { RecordLink, RematchButton, ReplayLink, Verdict } from '../room/ending.tsx';
import { useRoomState } from '../room/use-snapshot.ts';
import { tone } from '../sound/synth.ts';
import { Button } from '../ui/button.tsx';
import { useCountdown } from '../ui/use-countdown.ts';
import styles from './overlays.module.css';

/** Long enough to see the last explosion, and to stop hammering the keys. */
const ENDING_DELAY_MS = 900;

const PAUSE_REASONS = {
  player: undefined,
  absence: 'The match is waiting for its player to come back.',
  organiser: 'The organiser has paused the tournament.',
  storage: 'The server cannot save right now. Play goes on as soon as it can.',
};

export function Countdown({ room }: { room: Room }): ReactNode {
  const count = useCountdown(room.snapshot.timer?.remainingMs ?? 0);
  useEffect(() => tone({ frequency: 440, duration: 0.12, volume: 0.15 }), [count]);
  useEffect(() => {
    return () => {
      if (room.snapshot.phase === 'playing') tone({ frequency: 880, duration: 0.35, volume: 0.15 });
    };
  }, [room]);
  return (
    <div className={styles.countdown} role="timer" aria-live="assertive">
      <span key={count}>{count}</span>
    </div>
  );
}

export function Paused({ room, onResume }: { room: Room; onResume: (() => void) | undefined }): ReactNode {
  const reason = PAUSE_REASONS[useRoomState(room).pausedBy ?? 'player'];
  return (
    <section className={styles.veil} aria-label="Paused">
      <h2>Paused</h2>
      {reason && <p>{reason}</p>}
      {!reason && onResume && (
        <Button variant="primary" onClick={onResume}>
          Resume
        </Button>
      )}
    </section>
  );
}

/** Takes the focus from the game, but never from a dialog or a field. */
function focusIfIdle(panel: HTMLElement | null): void {
  if (!document.activeElement?.closest('dialog, input')) panel?.focus({ preventScroll: true });
}

interface GameOverProps {
  room: Room;
  seat: number | undefined;
  title: string;
  again: ReactNode;
  children: ReactNode;
}

export function GameOver({ room, seat, title, again, children }: GameOverProps): ReactNode {
  const state = useRoomState(room);
  const [shown, setShown] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setShown, ENDING_DELAY_MS, true);
    return () => clearTimeout(timer);
  }, []);
  if (!shown) return null;
  const canPlayAgain = seat !== undefined && !state.tournament;
  return (
    <section
      ref={seat !== undefined ? focusIfIdle : undefined}
      className={styles.veil}
      aria-label="Game over"
      tabIndex={0}
      onKeyDown={({ key, target, currentTarget }) => {
        if (canPlayAgain && key === 'Enter' && target === currentTarget) void room.rematch();
      }}
    >
      <h2>{state.result?.reason === 'time' ? 'Time is up' : title}</h2>
      {typeof state.result?.winner === 'number' && (
        <p>
          <Verdict state={state} seat={seat} />
        </p>
      )}
      {children}
      <div className="row">
        {(canPlayAgain && again) || <RematchButton room={room} seat={seat} />}
        <ReplayLink of={state} />
        <RecordLink matchId={state.matchId} />
      </div>
      {canPlayAgain && !again && (
        <p className={styles.hint}>
          <kbd>Enter</kbd> plays again
        </p>
      )}
    </section>
  );
}
