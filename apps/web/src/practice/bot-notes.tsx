import type { Playback } from '@fairground/client';
import type { LocalReplay } from '@fairground/protocol';
import { Button, formatTime, useShortcuts } from '@fairground/view';
import type { ReactNode } from 'react';
import { usePlaybackState } from '../replays/use-playback-state.ts';
import styles from './practice.module.css';

const SHOWN = 30;

/** What the bot printed and answered up to the moment on show, the newest first. */
export function BotNotes({
  playback,
  notes,
}: {
  playback: Playback;
  notes: LocalReplay['notes'];
}): ReactNode {
  const reached = usePlaybackState(playback, ({ atMs }) => notes.findLastIndex((note) => note.atMs <= atMs));
  const goTo = (index: number) => (): void => {
    const note = notes[index];
    if (!note) return;
    playback.pause();
    playback.seek(note.atMs);
  };
  useShortcuts({ ',': goTo(reached - 1), '.': goTo(reached + 1) }, [',', '.']);
  const shown = notes.slice(Math.max(0, reached + 1 - SHOWN), reached + 1).toReversed();
  return (
    <section className={styles.notes} aria-labelledby="notes">
      <h2 id="notes">Your bot</h2>
      <div className="row">
        <Button title="Earlier (,)" disabled={reached < 1} onClick={goTo(reached - 1)}>
          Earlier
        </Button>
        <Button title="Later (.)" disabled={reached >= notes.length - 1} onClick={goTo(reached + 1)}>
          Later
        </Button>
      </div>
      {!notes.some(({ printed }) => printed.length > 0) && (
        <p className="hint">What it prints to standard error shows here, beside its answers.</p>
      )}
      <ol tabIndex={0} aria-label="What your bot printed">
        {shown.map(({ atMs, printed, answer }, index) => (
          <li key={reached - index} aria-current={index === 0}>
            <time>
              {formatTime(atMs)}.{String(Math.round((atMs % 1000) / 10)).padStart(2, '0')}
            </time>
            <pre>
              {printed.map((line) => `${line}\n`)}
              <b>→ {answer}</b>
            </pre>
          </li>
        ))}
      </ol>
    </section>
  );
}
