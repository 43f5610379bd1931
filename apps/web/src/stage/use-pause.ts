import type { Room } from '@fairground/client';
import { useEffect } from 'react';
import type { RoomState } from '../room/use-snapshot.ts';

/** Gives the function that pauses or resumes, if this viewer may. It also pauses when they look away, or `waiting`. */
export function usePause(
  room: Room,
  state: RoomState,
  isSeated: boolean,
  waiting: boolean,
): (() => void) | undefined {
  const isAlone = state.seats.filter(({ left }) => !left).length === 1;
  const canPause = isSeated && state.phase !== 'over' && isAlone && !state.tournament;
  const { matchId, pausedBy } = state;

  // A reconnection or a new match lifts a pause, so it is asked for again.
  useEffect(() => {
    if (canPause && waiting && !pausedBy) void room.pause(true);
  }, [room, canPause, waiting, pausedBy, matchId]);
  useEffect(() => {
    if (!canPause || !waiting) return undefined;
    return () => void room.pause(false);
  }, [room, canPause, waiting]);

  useEffect(() => {
    if (!canPause) return undefined;
    const listening = new AbortController();
    const pauseIfAway = (): void => {
      // A page that is being reloaded is hidden too, but runs no timers: its player comes back to a running game.
      if (document.hidden || document.querySelector('dialog[open]')) setTimeout(() => void room.pause(true));
    };
    for (const name of ['visibilitychange', 'focusin'])
      document.addEventListener(name, pauseIfAway, { signal: listening.signal });
    return () => listening.abort();
  }, [room, canPause]);

  return canPause && !waiting ? () => void room.pause(pausedBy !== 'player') : undefined;
}
