import type { Call } from '@fairground/protocol';
import { Banner, ButtonLink, tone, useStore } from '@fairground/view';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useMatch, useNavigate } from 'react-router';
import { findView } from '../api/catalog.ts';
import { usePageVisible } from '../ui/use-page-visible.ts';
import styles from './call-notices.module.css';
import { isPlaying } from './is-playing.ts';
import { waitForTurn } from './tab-turn.ts';
import { useCalls } from './use-calls.ts';

/** Time to read one match's result, when the next is ready at once. */
const BETWEEN_ROOMS_MS = 2500;
/** Hertz. */
const CHIME = [659, 880, 1319];

/** A player who walks out of a room is reminded of it, but not taken back. */
const visited = new Set<string>();

function pathOf({ roomId, nightId }: Call): string {
  return nightId ? `/nights/${nightId}?view=play` : `/rooms/${roomId}`;
}

function CallBanner({ call }: { call: Call }): ReactNode {
  const { game, tournamentId, nightId } = call;
  useEffect(() => {
    CHIME.forEach((frequency, note) => tone({ wave: 'triangle', frequency, delay: note / 8, duration: 0.4 }));
  }, []);
  const casual = nightId ? 'the next round of your game night is on.' : 'the others are waiting for you.';
  const news = tournamentId ? 'your tournament match is on.' : casual;
  return (
    <Banner text={`${findView(game)?.title ?? game}: ${news}`}>
      <ButtonLink to={pathOf(call)} variant="primary">
        Go to my match
      </ButtonLink>
    </Banner>
  );
}

interface CallNoticesProps {
  playerId: string;
  /** For the TV and the admin page, which must stay where they are. */
  neverNavigates?: boolean;
}

/**
 * Tells of each room that is waiting for the player, and goes to a tournament's match by itself. A hidden tab only
 * chimes: it must not take the seat from the tab that the player is looking at.
 */
export default function CallNotices({ playerId, neverNavigates = false }: CallNoticesProps): ReactNode {
  const navigate = useNavigate();
  const hereId = useMatch('rooms/:id')?.params.id;
  const nightHere = useMatch('nights/:id')?.params.id?.toLowerCase() ?? null;
  const calls = useCalls().filter(({ roomId, nightId }) => roomId !== hereId && nightId !== nightHere);
  const isSeen = usePageVisible();
  const isFree = !useStore(isPlaying) && isSeen && !neverNavigates;
  useEffect(() => {
    if (hereId) visited.add(`${playerId}:${hereId}`);
  }, [playerId, hereId]);

  const dueId = calls.find(
    ({ roomId, tournamentId }) => tournamentId && !visited.has(`${playerId}:${roomId}`),
  )?.roomId;
  const go = useEffectEvent(() => void navigate(`/rooms/${dueId}`, { replace: !!hereId }));
  const delayMs = useEffectEvent(() => (hereId ? BETWEEN_ROOMS_MS : 0));
  useEffect(() => {
    if (!dueId || !isFree) return undefined;
    let isCurrent = true;
    const timer = setTimeout(
      () => void waitForTurn(`${playerId}:${dueId}`).then(() => isCurrent && go()),
      delayMs(),
    );
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [playerId, dueId, isFree]);

  if (calls.length === 0) return null;
  return (
    <section className={styles.notices} data-floating={neverNavigates} aria-label="Your matches">
      {calls.map((call) => (
        <CallBanner key={call.roomId} call={call} />
      ))}
    </section>
  );
}
