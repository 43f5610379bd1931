import type { Playback } from '@fairground/client';
import { Button, formatTime } from '@fairground/view';
import { useCallback, useSyncExternalStore, type ReactNode } from 'react';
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
  const subscribe = useCallback(
    (listener: () => void) => playback?.changes.add(listener) ?? (() => undefined),
    [playback],
  );
  const state = useSyncExternalStore(subscribe, () => playback?.state);
  usePlaybackKeys(apply);

  const { atMs = 0, speed = 1, paused = false, halt, index } = state ?? {};
  const durationMs = Math.max(atMs, index?.durationMs ?? 0);
  const [now, total] = [formatTime(atMs), formatTime(durationMs)];
  const action = halt === 'end' ? 'restart' : paused ? 'play' : 'pause';
  const label = { restart: 'Watch again', play: 'Play', pause: 'Pause' }[action];
  return (
    <div className={styles.controls} role="group" aria-label="Playback" aria-busy={halt === 'loading'}>
      <Button
        variant={state ? 'primary' : 'quiet'}
        icon={action}
        iconOnly="always"
        title={`${label} (Space)`}
        onClick={() => apply(togglePlay)}
      >
        {label}
      </Button>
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
        <Button
          variant="quiet"
          icon="minus"
          iconOnly="always"
          title="Slower (-)"
          aria-disabled={speed === SPEEDS[0]}
          onClick={() => apply(changeSpeed(-1))}
        >
          Slower
        </Button>
        <output aria-label="Speed">{speed}×</output>
        <Button
          variant="quiet"
          icon="plus"
          iconOnly="always"
          title="Faster (+)"
          aria-disabled={speed === SPEEDS.at(-1)}
          onClick={() => apply(changeSpeed(1))}
        >
          Faster
        </Button>
      </div>
      {children}
    </div>
  );
}
