import { useEffect, useState } from 'react';
import { useAppHost } from '../../common/host.ts';
import { useStore } from '../../common/store.ts';
import { useRoomState, type SnapshotSource } from '../../match/source.ts';

/** A frame or a reply that has not come in this long means that the link has stalled. */
const SILENCE_MS = 1200;
/** The wait between two round trips. A player's is short, so that a stall shows within two seconds in any phase. */
const PROBE_MS = { player: 600, spectator: 2000 };

export interface LinkState {
  isDown: boolean;
  /** Undefined unless it was measured just now. */
  roundTripMs: number | undefined;
}

/** The latest round trip in milliseconds, or `overdue` from when a reply is late until one comes. */
function useRoundTrip(everyMs: number | undefined): number | 'overdue' | undefined {
  const { connect } = useAppHost();
  const [trip, setTrip] = useState<number | 'overdue'>();
  useEffect(() => {
    if (everyMs === undefined) return undefined;
    const connection = connect();
    let isWanted = true;
    let timer = setTimeout(probe);
    function probe(): void {
      timer = setTimeout(setTrip, SILENCE_MS, 'overdue');
      void connection.latency().then((ms) => {
        if (!isWanted) return;
        clearTimeout(timer);
        if (ms === undefined) setTrip('overdue');
        // A late reply has measured the stall, and not the link as it is now.
        else setTrip(ms < SILENCE_MS ? ms : undefined);
        timer = setTimeout(probe, everyMs);
      });
    }
    return () => {
      isWanted = false;
      clearTimeout(timer);
      setTrip(undefined);
    };
  }, [everyMs, connect]);
  return trip;
}

/** Whether frames have stopped coming while the match is being played. */
function useFramesStopped(source: SnapshotSource, isWatched: boolean): boolean {
  const [stopped, setStopped] = useState(false);
  useEffect(() => {
    if (!isWatched) return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const restart = (): void => {
      clearTimeout(timer);
      setStopped(false);
      if (source.snapshot.phase === 'playing' && !source.closed)
        timer = setTimeout(setStopped, SILENCE_MS, true);
    };
    restart();
    const stops = [source.snapshots.add(restart), source.notices?.add(restart)];
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop?.();
    };
  }, [source, isWatched]);
  return stopped;
}

/** How a live room's link is doing. A replay and a TV's picture are not `isLinked`, and never count as down. */
export function useLink(source: SnapshotSource, seat: number | undefined, isLinked: boolean): LinkState {
  const { phase, seats } = useRoomState(source);
  const probeMs = seat === undefined ? PROBE_MS.spectator : PROBE_MS.player;
  const isOffline = useStore(useAppHost().connectionStatus).state === 'reconnecting';
  const trip = useRoundTrip(isLinked && !isOffline ? probeMs : undefined);
  const framesStopped = useFramesStopped(source, isLinked);
  // On a link that is merely slow, replies are late while frames keep coming.
  const isSilent = phase === 'playing' ? framesStopped : trip === 'overdue';
  // A link can fail one way only, and the server then says that it does not hear this player.
  const isUnheard = phase === 'paused' && seats[seat ?? -1]?.connected === false;
  const isDown = isLinked && (isOffline || isSilent || isUnheard);
  return { isDown, roundTripMs: isDown || trip === 'overdue' ? undefined : trip };
}
