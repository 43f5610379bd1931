import type { Playback } from '@fairground/client';
import { Loading, type GameView } from '@fairground/view';
import { useLayoutEffect, type ReactNode } from 'react';
import { Deferred } from '../ui/deferred.tsx';
import { usePlaybackState } from './use-playback-state.ts';

/** The match waits for the view's code, so that its opening is not missed. */
function HoldPlayback({ playback }: { playback: Playback }): ReactNode {
  useLayoutEffect(() => playback.hold(), [playback]);
  return <Loading>Loading the replay</Loading>;
}

/** A game's own room view, playing a recording. It starts afresh on a seek, but for what it holds in a `keptStore`. */
export function PlaybackView({ playback, gameView }: { playback: Playback; gameView: GameView }): ReactNode {
  const take = usePlaybackState(playback, (state) => state.take);
  if (!take) return <HoldPlayback playback={playback} />;
  return (
    <Deferred fallback={<HoldPlayback playback={playback} />}>
      <gameView.RoomView
        key={gameView.followsSource ? undefined : take.id}
        source={take}
        controls={undefined}
      />
    </Deferred>
  );
}
