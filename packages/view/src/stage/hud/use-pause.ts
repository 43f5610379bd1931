import { isContestRoom } from '@fairground/protocol';
import { useEffect, useState } from 'react';
import { useStore } from '../../common/store.ts';
import type { Controls, RoomState } from '../../match/source.ts';
import { openDialogs } from '../../ui/dialog.tsx';

const RETRY_MS = 400;

/** Solo play runs only while none of these holds. The server pauses for a bad link by itself. */
type PauseReason = 'player' | 'dialog' | 'hidden' | 'message';

export interface Pause {
  reasons: ReadonlySet<PauseReason>;
  /** Sets or lifts the player's own pause. Undefined if this viewer may not pause. */
  toggle: (() => void) | undefined;
}

function useIsHidden(): boolean {
  const [isHidden, setHidden] = useState(document.hidden);
  useEffect(() => {
    // A page that is being reloaded is hidden too, but runs no timers, so a reload leaves no pause behind.
    const update = (): void => void setTimeout(() => setHidden(document.hidden));
    document.addEventListener('visibilitychange', update);
    return () => document.removeEventListener('visibilitychange', update);
  }, []);
  return isHidden;
}

/** Asks until the server has it, so a pause that is made offline, or lost in a restart, still holds. */
function useServerPause(
  controls: Controls | undefined,
  { matchId, epoch, pausedBy }: RoomState,
  wanted: boolean | undefined,
): void {
  useEffect(() => {
    if (!controls || wanted === undefined || wanted === (pausedBy === 'player')) return undefined;
    let isCurrent = true;
    const ask = async (): Promise<void> => {
      if (isCurrent && !(await controls.pause(wanted)).ok) setTimeout(() => void ask(), RETRY_MS);
    };
    void ask();
    return () => void (isCurrent = false);
  }, [controls, wanted, pausedBy, matchId, epoch]);
}

/** Keeps the page's reasons for a pause, and has the server pause for as long as there is one. */
export function usePause(controls: Controls | undefined, state: RoomState, hasMessage: boolean): Pause {
  const isAlone = state.seats.filter(({ left }) => !left).length === 1;
  const canPause = !!controls && state.phase !== 'over' && isAlone && !isContestRoom(state);
  const dialog = useStore(openDialogs) > 0;
  const hidden = useIsHidden();

  // The player's own pause lasts for one match. It starts as the server has it, so it survives a reload.
  const scope = canPause ? state.matchId : undefined;
  const isAway = dialog || hidden;
  const atStart = { scope, isAway, isOn: state.pausedBy === 'player' && !hasMessage };
  const [own, setOwn] = useState(atStart);
  if (own.scope !== scope) setOwn(atStart);
  // Whoever has looked away resumes when they are ready.
  else if (own.isAway !== isAway) setOwn({ scope, isAway, isOn: own.isOn || isAway });

  const holds: [PauseReason, boolean][] = [
    ['player', own.isOn],
    ['dialog', dialog],
    ['hidden', hidden],
    ['message', hasMessage],
  ];
  const reasons = new Set(holds.flatMap(([reason, isOn]) => (canPause && isOn ? [reason] : [])));
  useServerPause(controls, state, canPause ? reasons.size > 0 : undefined);
  return { reasons, toggle: canPause ? () => setOwn({ ...own, isOn: !own.isOn }) : undefined };
}
