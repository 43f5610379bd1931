import { hasEnded, readyMatchOf } from '@fairground/protocol';
import { useEffect, useEffectEvent, useSyncExternalStore, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { usePlayer } from '../player/identity.ts';
import { tone } from '../sound/synth.ts';
import { ButtonLink } from '../ui/button.tsx';
import { Banner } from '../ui/message.tsx';
import { useWakeLock } from '../ui/use-wake-lock.ts';
import { enteredTournament } from './entered.ts';
import styles from './room.module.css';
import { useTournament } from './use-tournament.ts';

/** Time to read one match's result, when the next is ready at once. */
const BETWEEN_ROOMS_MS = 2500;
/** Hertz. */
const CHIME = [659, 880, 1319];

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/**
 * Takes an entrant to each match as it becomes ready, from any page. They are free to leave it again.
 * A hidden tab rings and waits: it must not take the seat from the tab that the player is looking at.
 */
export default function Usher({ id }: { id: string }): ReactNode {
  const { tournament, error } = useTournament(id);
  const playerId = usePlayer()?.id;
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const isSeen = useSyncExternalStore(onVisibilityChange, () => !document.hidden);
  // A phone that dozes off between rounds would forfeit.
  useWakeLock();
  const roomId = tournament && readyMatchOf(tournament, playerId)?.roomId;
  const roomPath = `/rooms/${roomId}`;
  const isInRoom = pathname.startsWith('/rooms/');

  const isIn = tournament?.entrants.some(
    (entrant) => entrant.playerId === playerId && entrant.status === 'in',
  );
  const isDone = tournament ? hasEnded(tournament) || !isIn : error?.code === 'tournament_not_found';
  useEffect(() => {
    if (isDone) enteredTournament.set(null);
  }, [isDone]);

  useEffect(() => {
    if (roomId)
      CHIME.forEach((frequency, note) =>
        tone({ wave: 'triangle', frequency, delay: note / 8, duration: 0.4 }),
      );
  }, [roomId]);

  const go = useEffectEvent(() => pathname === roomPath || void navigate(roomPath, { replace: isInRoom }));
  const delayMs = useEffectEvent(() => (isInRoom ? BETWEEN_ROOMS_MS : 0));
  useEffect(() => {
    if (!roomId || !isSeen) return undefined;
    const timer = setTimeout(() => go(), delayMs());
    return () => clearTimeout(timer);
  }, [roomId, isSeen]);

  if (!tournament || isDone || pathname === `/tournaments/${id}` || pathname === roomPath) return null;
  if (isInRoom && !roomId) return null;
  return (
    <div className={styles.usher}>
      <Banner
        text={
          <>
            <bdi>{tournament.title}</bdi>:{' '}
            {roomId ? 'your match is on.' : 'your next match will come to you.'}
          </>
        }
      >
        <ButtonLink to={roomId ? roomPath : `/tournaments/${id}`} variant={roomId ? 'primary' : 'plain'}>
          {roomId ? 'Go to my match' : 'To the tournament'}
        </ButtonLink>
      </Banner>
    </div>
  );
}
