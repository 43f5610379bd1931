import type { Playback } from '@fairground/client';
import { Loading, useTimeout } from '@fairground/view';
import { useEffect, useState, type ReactNode } from 'react';
import { usePlayback } from '../replays/use-playback.ts';
import { usePlaybackState } from '../replays/use-playback-state.ts';
import { when } from '../ui/format.ts';
import { CaptionedMatch } from './captioned-match.tsx';
import type { Clip, Playlist } from './playlist.ts';

/** How long a replay's end stays up, and how long to wait after finding nothing to play. */
const DELAY_MS = 5000;

function Delay({ onEnd }: { onEnd: () => void }): ReactNode {
  useTimeout(onEnd, DELAY_MS);
  return null;
}

function PlayingClip({
  playback,
  caption,
  onEnd,
}: {
  playback: Playback;
  caption?: string;
  onEnd: () => void;
}): ReactNode {
  const take = usePlaybackState(playback, (state) => state.take);
  const isDone = usePlaybackState(playback, ({ halt, problem }) => halt === 'end' || (!!halt && !!problem));
  useTimeout(onEnd, isDone && DELAY_MS);
  if (!take) return <Loading>Loading a replay</Loading>;
  return (
    <CaptionedMatch source={take} kind="feature" recorded={caption ?? when(playback.state.index.createdAt)} />
  );
}

function ClipPlayer({ clip, onEnd }: { clip: Clip; onEnd: () => void }): ReactNode {
  const opened = usePlayback(clip.matchId, clip.fromMs);
  useTimeout(onEnd, opened?.ok === false && DELAY_MS);
  if (opened?.ok) return <PlayingClip playback={opened.playback} caption={clip.caption} onEnd={onEnd} />;
  return <Loading>Loading a replay</Loading>;
}

/** Plays one replay after another, and shows `idle` while there is none. */
export function ReplayLoop({ playlist, idle }: { playlist: Playlist; idle: ReactNode }): ReactNode {
  const [turn, setTurn] = useState(0);
  const [showing, setShowing] = useState<{ turn: number; clip: Clip | undefined }>();
  useEffect(() => {
    let isWanted = true;
    void playlist.next().then((clip) => isWanted && setShowing({ turn, clip }));
    return () => void (isWanted = false);
  }, [playlist, turn]);

  if (!showing) return <Loading>Tuning in</Loading>;
  const next = (): void => setTurn(showing.turn + 1);
  if (showing.clip) return <ClipPlayer key={showing.turn} clip={showing.clip} onEnd={next} />;
  return (
    <>
      {idle}
      <Delay key={showing.turn} onEnd={next} />
    </>
  );
}
