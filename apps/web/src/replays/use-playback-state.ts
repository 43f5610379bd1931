import type { Playback, PlaybackState } from '@fairground/client';
import { useSelected } from '@fairground/view';

/** Renders again when the picked part of the state changes. `atMs` does so 25 times a second. */
export function usePlaybackState<Value>(playback: Playback, pick: (state: PlaybackState) => Value): Value {
  return useSelected(playback.changes, () => pick(playback.state));
}
