import type { Playback, Room } from '@fairground/client';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { useStore } from '../arcade/store.ts';
import type { Cabinet } from '../games/cabinet.ts';
import { useRoomState } from '../room/use-snapshot.ts';
import { FullScreenContext } from '../stage/full-screen.tsx';
import { Button } from '../ui/button.tsx';
import { Banner } from '../ui/message.tsx';
import { useShortcuts } from '../ui/shortcut.ts';
import { PlaybackView } from './playback-view.tsx';
import { Rewind } from './rewind.ts';
import styles from './theatre.module.css';
import { Theatre } from './theatre.tsx';
import { Transport } from './transport.tsx';
import { useCanReplay } from './use-can-replay.ts';
import { usePlaybackState } from './use-playback.ts';

interface PastProps {
  playback: Playback;
  cabinet: Cabinet;
  liveMatchId: string;
}

function Past({ playback, cabinet, liveMatchId }: PastProps): ReactNode {
  const problem = usePlaybackState(playback, (state) => state.problem?.message);
  const hasMovedOn = playback.state.index.matchId !== liveMatchId;
  return (
    <>
      {hasMovedOn && <Banner text="The room has gone on to its next match. Go live to join it." />}
      {problem && <Banner text={problem} />}
      <PlaybackView playback={playback} cabinet={cabinet} />
    </>
  );
}

interface RoomTheatreProps {
  room: Room;
  cabinet: Cabinet;
  canRewind: boolean;
  extras: ReactNode;
  /** The room as it is now. */
  children: ReactNode;
}

/** A room's game. A spectator can drag back through its match, and return to live. */
export function RoomTheatre({ room, cabinet, canRewind, extras, children }: RoomTheatreProps): ReactNode {
  const state = useRoomState(room);
  const { matchId, lobby } = state;
  const canReplay = useCanReplay(state);
  const rewind = useMemo(() => new Rewind(room), [room]);
  useEffect(() => (canRewind ? rewind.goLive : undefined), [rewind, canRewind]);
  const theatre = useRef<HTMLDivElement>(null);
  const playback = useStore(rewind.playback);
  const shown = useStore(rewind.shown);
  useShortcuts(playback ? { l: rewind.goLive } : {});

  const transport = canRewind && (playback || (!lobby && canReplay)) && (
    <Transport playback={playback} apply={rewind.apply}>
      <Button
        variant={playback ? 'plain' : 'quiet'}
        title={playback && 'Go live (L)'}
        aria-disabled={!playback}
        onClick={rewind.goLive}
      >
        <span className={styles.live} data-lit={!playback}>
          {playback ? 'Go live' : 'Live'}
        </span>
      </Button>
    </Transport>
  );
  return (
    <Theatre ref={theatre} transport={transport} extras={extras}>
      <FullScreenContext value={canRewind ? theatre : undefined}>
        {shown ? <Past playback={shown} cabinet={cabinet} liveMatchId={matchId} /> : children}
      </FullScreenContext>
    </Theatre>
  );
}
