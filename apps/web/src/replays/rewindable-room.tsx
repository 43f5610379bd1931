import type { Playback, Room } from '@fairground/client';
import {
  Banner,
  ErrorBanner,
  Button,
  FullScreenContext,
  useCanReplay,
  useRoomState,
  useShortcuts,
  useStore,
  type GameView,
} from '@fairground/view';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { PlaybackControls } from './playback-controls.tsx';
import { PlaybackView } from './playback-view.tsx';
import { Rewind } from './rewind.ts';
import { usePlaybackState } from './use-playback-state.ts';
import styles from './viewer-layout.module.css';
import { ViewerLayout } from './viewer-layout.tsx';

interface RewoundProps {
  playback: Playback;
  gameView: GameView;
  liveMatchId: string;
}

function Rewound({ playback, gameView, liveMatchId }: RewoundProps): ReactNode {
  const problem = usePlaybackState(playback, (state) => state.problem);
  const hasMovedOn = playback.state.index.matchId !== liveMatchId;
  return (
    <>
      {hasMovedOn && <Banner text="The room has gone on to its next match. Go live to join it." />}
      {problem && <ErrorBanner error={problem} />}
      <PlaybackView playback={playback} gameView={gameView} />
    </>
  );
}

interface RewindableRoomProps {
  room: Room;
  gameView: GameView;
  canRewind: boolean;
  extras: ReactNode;
  /** The room as it is now. */
  children: ReactNode;
}

/** A room's game. A spectator can drag back through its match, and return to live. */
export function RewindableRoom({
  room,
  gameView,
  canRewind,
  extras,
  children,
}: RewindableRoomProps): ReactNode {
  const state = useRoomState(room);
  const { matchId, lobby } = state;
  const canReplay = useCanReplay(state);
  const rewind = useMemo(() => new Rewind(room), [room]);
  useEffect(() => (canRewind ? rewind.goLive : undefined), [rewind, canRewind]);
  const layout = useRef<HTMLDivElement>(null);
  const playback = useStore(rewind.playback);
  const shown = useStore(rewind.shown);
  useShortcuts(playback ? { l: rewind.goLive } : {});

  const controls = canRewind && (playback || (!lobby && canReplay)) && (
    <PlaybackControls playback={playback} apply={rewind.apply}>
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
    </PlaybackControls>
  );
  return (
    <ViewerLayout ref={layout} controls={controls} extras={extras}>
      <FullScreenContext value={canRewind ? layout : undefined}>
        {shown ? <Rewound playback={shown} gameView={gameView} liveMatchId={matchId} /> : children}
      </FullScreenContext>
    </ViewerLayout>
  );
}
