import { useShortcuts } from '@fairground/view';
import type { ReactNode } from 'react';
import { changeSpeed, jumpToMarker, skip, togglePlay, type Command } from './commands.ts';
import styles from './replay-page.module.css';

const SKIP_MS = 5000;

/** Up, Down, Home, End and the page keys are left to scroll the page. */
const COMMANDS: Record<string, Command> = {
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

export function usePlaybackKeys(apply: (command: Command) => void): void {
  const handlers = Object.entries(COMMANDS).map(([name, command]) => [name, () => apply(command)] as const);
  useShortcuts(Object.fromEntries(handlers), ['arrowleft', 'arrowright']);
}

export function KeyLegend(): ReactNode {
  return (
    <ul className={`hint ${styles.keys}`} aria-label="Keys">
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
