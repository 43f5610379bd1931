import type { Playback } from '@fairground/client';
import { formatTime, IconButton, useSelected } from '@fairground/view';
import type { ReactNode } from 'react';
import { changeSpeed, SPEEDS, togglePlay, type Command } from './commands.ts';
import { usePlaybackKeys } from './keys.tsx';
import { SeekBar } from './seek-bar.tsx';
import styles from './viewer-layout.module.css';

interface PlaybackControlsProps {
  /** Undefined while a room is watched live. */
  playback: Playback | undefined;
  apply: (command: Command) => void;
  /** The last button. */
  children: ReactNode;
}

/** Play and pause, the seek bar and the speed, and their keys. */
export function PlaybackControls({ playback, apply, children }: PlaybackControlsProps): ReactNode {
  const state = useSelected(playback?.changes, () => playback?.state);
  usePlaybackKeys(apply);

  const { atMs = 0, speed = 1, paused = false, halt, index } = state ?? {};
  const durationMs = Math.max(atMs, index?.durationMs ?? 0);
  const [now, total] = [formatTime(atMs), formatTime(durationMs)];
  const action = halt === 'end' ? 'restart' : paused ? 'play' : 'pause';
  const label = { restart: 'Watch again', play: 'Play', pause: 'Pause' }[action];
  return (
    <div className={styles.controls} role="group" aria-label="Playback" aria-busy={halt === 'loading'}>
      <IconButton
        variant={state ? 'primary' : 'quiet'}
        icon={action}
        label={label}
        shortcut="Space"
        onClick={() => apply(togglePlay)}
      />
      <p className={`hint ${styles.time}`}>
        {state && <b>{now}</b>} {state ? `/ ${total}` : 'Drag to rewind'}
      </p>
      <SeekBar
        share={durationMs > 0 ? atMs / durationMs : 1}
        text={state ? `${now} of ${total}` : 'Live'}
        index={index}
        onSeek={(share) => apply((each) => each.seek(share * each.state.index.durationMs))}
      />
      <div className={styles.speed} data-idle={!state}>
        <IconButton
          icon="minus"
          label="Slower"
          shortcut="-"
          aria-disabled={speed === SPEEDS[0]}
          onClick={() => apply(changeSpeed(-1))}
        />
        <output aria-label="Speed">{speed}×</output>
        <IconButton
          icon="plus"
          label="Faster"
          shortcut="+"
          aria-disabled={speed === SPEEDS.at(-1)}
          onClick={() => apply(changeSpeed(1))}
        />
      </div>
      {children}
    </div>
  );
}
