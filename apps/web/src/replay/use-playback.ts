import { Playback, Replay, type PlaybackState } from '@fairground/client';
import type { Reply } from '@fairground/protocol';
import { useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { askUntilAnswered } from '../arcade/use-answer.ts';
import { api } from '../player/identity.ts';

/** Renders again when the picked part of the state changes. `atMs` does so 25 times a second. */
export function usePlaybackState<Value>(playback: Playback, pick: (state: PlaybackState) => Value): Value {
  const subscribe = useMemo(() => playback.changes.add.bind(playback.changes), [playback]);
  return useSyncExternalStore(subscribe, () => pick(playback.state));
}

/** Plays a match's recording for as long as the component is mounted. Undefined until the server has answered. */
export function usePlayback(matchId: string, atMs: number = 0): Reply<{ playback: Playback }> | undefined {
  const [opened, setOpened] = useState<{ matchId: string; reply: Reply<{ playback: Playback }> }>();
  useEffect(() => {
    let stop: (() => void) | undefined;
    const stopAsking = askUntilAnswered(
      () => Replay.open(api(), matchId),
      (reply) => {
        if (!reply.ok) return setOpened({ matchId, reply });
        const playback = new Playback(reply.replay, { atMs });
        stop = playback.begin();
        setOpened({ matchId, reply: { ok: true, playback } });
      },
    );
    return () => {
      stopAsking();
      stop?.();
    };
  }, [matchId, atMs]);
  return opened?.matchId === matchId ? opened.reply : undefined;
}
