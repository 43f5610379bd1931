import type { Playback } from '@fairground/client';

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
/** A jump to a marker lands this long before it, to show how it came about. */
const RUN_UP_MS = 1500;
/** Going back skips a marker that was jumped to no longer ago than this. */
const JUST_SEEN_MS = 700;

/** Something that a button or a key does to a playback. */
export type Command = (playback: Playback) => void;

export const togglePlay: Command = (playback) => {
  const { paused, halt } = playback.state;
  if (paused || halt === 'end') playback.play();
  else playback.pause();
};

export function skip(ms: number): Command {
  return (playback) => playback.seek(playback.state.atMs + ms);
}

export function changeSpeed(steps: number): Command {
  return (playback) => {
    const { speed } = playback.state;
    playback.setSpeed(SPEEDS[SPEEDS.indexOf(speed) + steps] ?? speed);
  };
}

export function jumpToMarker(way: 'previous' | 'next'): Command {
  return (playback) => {
    const { atMs, index } = playback.state;
    const stops = index.markers.map((marker) => Math.max(0, marker.atMs - RUN_UP_MS));
    const stop =
      way === 'next'
        ? stops.find((each) => each > atMs)
        : (stops.findLast((each) => each < atMs - JUST_SEEN_MS) ?? 0);
    if (stop !== undefined) playback.seek(stop);
  };
}
