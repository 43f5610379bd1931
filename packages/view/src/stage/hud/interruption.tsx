import { isContestRoom, LIMITS, type Seat } from '@fairground/protocol';
import { useState, type ReactNode } from 'react';
import { useTimeout } from '../../common/timers.ts';
import { useRoomState, type Controls, type SnapshotSource } from '../../match/source.ts';
import { Button } from '../../ui/button.tsx';
import { ConfirmButton } from '../../ui/confirm.tsx';
import { PlayerName } from '../../ui/player-name.tsx';
import styles from './overlays.module.css';
import type { Pause } from './use-pause.ts';

const EXPLANATIONS = {
  organiser: 'The organiser has paused play.',
  storage: 'The server cannot save right now. Play goes on as soon as it can.',
};

interface AwaitedProps {
  awaited: Seat;
  seats: Seat[];
  /** Undefined if this viewer may not remove a player. */
  remove: Controls['remove'] | undefined;
}

function Awaited({ awaited, seats, remove }: AwaitedProps): ReactNode {
  const [isOverdue, setOverdue] = useState(false);
  useTimeout(() => setOverdue(true), LIMITS.playOnWaitMs);
  const { playerId } = awaited;
  const name = <PlayerName seat={awaited} among={seats} />;
  return (
    <div className="row">
      <p role="status">Waiting for {name} to come back.</p>
      {remove && isOverdue && playerId !== null && (
        <ConfirmButton
          variant="plain"
          question="Play on without them?"
          warning={<>{name} will lose their seat in this match.</>}
          answer="Play on"
          send={() => remove(playerId)}
        >
          <span>Play on without {name}</span>
        </ConfirmButton>
      )}
    </div>
  );
}

interface InterruptionProps {
  source: SnapshotSource;
  controls: Controls | undefined;
  pause: Pause;
  isLinkDown: boolean;
  isOut: (seat: number) => boolean;
}

/** Says why a match that is not over stands still. It is drawn in the frame, so it shows in full screen too. */
export function Interruption({ source, controls, pause, isLinkDown, isOut }: InterruptionProps): ReactNode {
  const state = useRoomState(source);
  const { phase, pausedBy, seats, party } = state;
  const waitsForNobody = party === true || isContestRoom(state);
  const isOwnPause = pause.reasons.has('player');
  if (isLinkDown) {
    const wait = pause.toggle ? 'The game is paused.' : 'The game waits for you, for up to a minute.';
    const outlook = waitsForNobody ? 'The match does not wait.' : wait;
    return (
      <section className={styles.overlay} role="alert" aria-label="Connection lost">
        <h2>Connection lost</h2>
        <p>Trying to reach the server. {controls && !isOut(controls.seat) && outlook}</p>
        {isOwnPause && <p>It will stay paused until you resume.</p>}
      </section>
    );
  }
  // A player who may pause knows their reasons sooner than the server does, and a message needs no pause screen.
  const isShown = pausedBy === 'player' && pause.toggle ? isOwnPause : isOwnPause || phase === 'paused';
  if (!isShown) return null;
  const away = seats.filter(
    ({ connected, left }, index) => pausedBy === 'absence' && !connected && !left && !isOut(index),
  );
  return (
    <section className={styles.overlay} aria-label="Paused">
      <h2>Paused</h2>
      {(pausedBy === 'organiser' || pausedBy === 'storage') && <p>{EXPLANATIONS[pausedBy]}</p>}
      {party && away.length > 0 && <p role="status">Waiting for the players to come back.</p>}
      {!party &&
        away.map((each) => (
          <Awaited
            key={each.playerId}
            awaited={each}
            seats={seats}
            remove={waitsForNobody ? undefined : controls?.remove}
          />
        ))}
      {isOwnPause && (
        <Button variant="primary" onClick={pause.toggle}>
          Resume
        </Button>
      )}
    </section>
  );
}
