import type { Playback } from '@fairground/client';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { when } from '../leaderboards/figures.ts';
import { usePlayback, usePlaybackState } from '../replay/use-playback.ts';
import { Loading } from '../ui/message.tsx';
import type { Clip, Playlist } from './playlist.ts';
import { Programme } from './programme.tsx';

/** How long a replay's end stays up, and how long to wait after finding nothing to play. */
const INTERVAL_MS = 5000;

function Interval({ onEnd }: { onEnd: () => void }): ReactNode {
  const end = useEffectEvent(onEnd);
  useEffect(() => {
    const timer = setTimeout(() => end(), INTERVAL_MS);
    return () => clearTimeout(timer);
  }, []);
  return null;
}

function Screening({ playback, onEnd }: { playback: Playback; onEnd: () => void }): ReactNode {
  const take = usePlaybackState(playback, (state) => state.take);
  const isDone = usePlaybackState(playback, ({ halt, problem }) => halt === 'end' || (!!halt && !!problem));
  return (
    <>
      {take ? (
        <Programme room={take} kind="feature" recorded={when(playback.state.index.createdAt)} />
      ) : (
        <Loading>Loading a replay</Loading>
      )}
      {isDone && <Interval onEnd={onEnd} />}
    </>
  );
}

function Rerun({ clip, onEnd }: { clip: Clip; onEnd: () => void }): ReactNode {
  const opened = usePlayback(clip.matchId, clip.fromMs);
  if (opened?.ok) return <Screening playback={opened.playback} onEnd={onEnd} />;
  return (
    <>
      <Loading>Loading a replay</Loading>
      {opened && <Interval onEnd={onEnd} />}
    </>
  );
}

/** Plays one replay after another, and shows `idle` while there is none. */
export function Reruns({ playlist, idle }: { playlist: Playlist; idle: ReactNode }): ReactNode {
  const [turn, setTurn] = useState(0);
  const [showing, setShowing] = useState<{ turn: number; clip: Clip | undefined }>();
  useEffect(() => {
    let isWanted = true;
    void playlist.next().then((clip) => isWanted && setShowing({ turn, clip }));
    return () => void (isWanted = false);
  }, [playlist, turn]);

  if (!showing) return <Loading>Tuning in</Loading>;
  const next = (): void => setTurn(showing.turn + 1);
  if (showing.clip) return <Rerun key={showing.turn} clip={showing.clip} onEnd={next} />;
  return (
    <>
      {idle}
      <Interval key={showing.turn} onEnd={next} />
    </>
  );
}
