import type { Room } from '@fairground/client';
import { LIMITS, type Seat } from '@fairground/protocol';
import { useEffect, useState, type ReactNode } from 'react';
import { PlayerName } from '../player/player-name.tsx';
import { useRoomState } from '../room/use-snapshot.ts';
import { Button } from '../ui/button.tsx';
import { ConfirmButton } from '../ui/confirm.tsx';
import styles from './overlays.module.css';
import type { Pause } from './use-pause.ts';

const EXPLANATIONS = {
  organiser: 'The organiser has paused the tournament.',
  storage: 'The server cannot save right now. Play goes on as soon as it can.',
};

function Awaited({ room, awaited, canRemove }: { room: Room; awaited: Seat; canRemove: boolean }): ReactNode {
  const { seats } = useRoomState(room);
  const [isOverdue, setOverdue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setOverdue, LIMITS.playOnWaitMs, true);
    return () => clearTimeout(timer);
  }, []);
  const { playerId } = awaited;
  const name = <PlayerName seat={awaited} among={seats} />;
  return (
    <div className="row">
      <p role="status">Waiting for {name} to come back.</p>
      {canRemove && isOverdue && playerId !== null && (
        <ConfirmButton
          variant="plain"
          question="Play on without them?"
          warning={<>{name} will lose their seat in this match.</>}
          answer="Play on"
          send={() => room.remove(playerId)}
        >
          <span>Play on without {name}</span>
        </ConfirmButton>
      )}
    </div>
  );
}

interface InterruptionProps {
  room: Room;
  seat: number | undefined;
  pause: Pause;
  isLinkDown: boolean;
  isOut: (seat: number) => boolean;
}

/** Says why a match that is not over stands still. It is drawn in the frame, so it shows in full screen too. */
export function Interruption({ room, seat, pause, isLinkDown, isOut }: InterruptionProps): ReactNode {
  const { phase, pausedBy, seats, tournament } = useRoomState(room);
  const isOwnPause = pause.reasons.has('player');
  if (isLinkDown) {
    const wait = pause.toggle ? 'The game is paused.' : 'The game waits for you, for up to a minute.';
    const outlook = tournament ? 'Your run does not wait.' : wait;
    return (
      <section className={styles.veil} role="alert" aria-label="Connection lost">
        <h2>Connection lost</h2>
        <p>Trying to reach the server. {seat !== undefined && !isOut(seat) && outlook}</p>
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
    <section className={styles.veil} aria-label="Paused">
      <h2>Paused</h2>
      {(pausedBy === 'organiser' || pausedBy === 'storage') && <p>{EXPLANATIONS[pausedBy]}</p>}
      {away.map((each) => (
        <Awaited
          key={each.playerId}
          room={room}
          awaited={each}
          canRemove={seat !== undefined && !tournament}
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
