import type { Playback } from '@fairground/client';
import { useLayoutEffect, type ReactNode } from 'react';
import { UNSEATED, type Cabinet } from '../games/cabinet.ts';
import { Deferred } from '../ui/deferred.tsx';
import { Loading } from '../ui/message.tsx';
import { usePlaybackState } from './use-playback.ts';

/** The match waits for the view's code, so that its opening is not missed. */
function Holding({ playback }: { playback: Playback }): ReactNode {
  useLayoutEffect(() => playback.hold(), [playback]);
  return <Loading>Loading the replay</Loading>;
}

/** A cabinet's own room view, playing a recording. It starts afresh on a seek, but for what it holds in a `keptStore`. */
export function PlaybackView({ playback, cabinet }: { playback: Playback; cabinet: Cabinet }): ReactNode {
  const take = usePlaybackState(playback, (state) => state.take);
  if (!take) return <Holding playback={playback} />;
  return (
    <Deferred fallback={<Holding playback={playback} />}>
      <cabinet.RoomView key={take.id} room={take} {...UNSEATED} />
    </Deferred>
  );
}
