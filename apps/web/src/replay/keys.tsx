import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { isForSomethingElse } from '../ui/shortcut.ts';
import { changeSpeed, jumpToMarker, skip, togglePlay, type Move } from './moves.ts';
import styles from './replay-page.module.css';

const SKIP_MS = 5000;

/** Up, Down, Home, End and the page keys are left to scroll the page. */
const MOVES: Partial<Record<string, Move>> = {
  ' ': togglePlay,
  k: togglePlay,
  arrowleft: skip(-SKIP_MS),
  arrowright: skip(SKIP_MS),
  ',': jumpToMarker('previous'),
  '.': jumpToMarker('next'),
  '-': changeSpeed(-1),
  '+': changeSpeed(1),
  '=': changeSpeed(1),
  '0': (playback) => playback.seek(0),
};

const LEGEND = [
  { keys: ['Space'], does: 'Play or pause' },
  { keys: ['←', '→'], does: `${SKIP_MS / 1000} seconds` },
  { keys: [',', '.'], does: 'Marker' },
  { keys: ['-', '+'], does: 'Speed' },
  { keys: ['0'], does: 'Start' },
  { keys: ['F'], does: 'Full screen' },
];

function pressesControl({ key, target }: KeyboardEvent): boolean {
  return key === ' ' && target instanceof Element && target.matches('button, summary, [type=checkbox]');
}

export function usePlaybackKeys(apply: (move: Move) => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const move = MOVES[event.key.toLowerCase()];
    if (!move || isForSomethingElse(event) || pressesControl(event)) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith('Arrow')) apply(move);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

export function KeyLegend(): ReactNode {
  return (
    <ul className={styles.keys} aria-label="Keys">
      {LEGEND.map(({ keys, does }) => (
        <li key={does}>
          {keys.map((key) => (
            <kbd key={key}>{key}</kbd>
          ))}
          {does}
        </li>
      ))}
    </ul>
  );
}
