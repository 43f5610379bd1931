import type { CSSProperties } from 'react';

/** Sets `--longest-word`, in letters, from which a heading's styles choose a size that breaks no word. */
export function longestWordOf(text: string): CSSProperties {
  return { '--longest-word': Math.max(...text.split(' ').map(({ length }) => length)) };
}
