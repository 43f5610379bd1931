import { Playback } from '@fairground/client';
import type { Reply } from '@fairground/protocol';
import { useReply } from '@fairground/view';
import { useEffect, useMemo } from 'react';
import { openOwnReplay } from './open-replay.ts';

/** Plays a match's recording for as long as the component is mounted. Undefined until the server has answered. */
export function usePlayback(matchId: string, atMs: number = 0): Reply<{ playback: Playback }> | undefined {
  const opened = useReply(matchId, () => openOwnReplay(matchId));
  const replay = opened?.ok ? opened.replay : undefined;
  const playback = useMemo(() => replay && new Playback(replay, { atMs }), [replay, atMs]);
  useEffect(() => playback?.begin(), [playback]);
  return opened?.ok === false ? opened : playback && { ok: true, playback };
}
