import type { Key } from '@fairground/protocol';
import type { HeldKeys } from './held-keys.ts';

/** By place on the keyboard, so that WASD is the same four keys on every layout. */
const KEY_CODES: Partial<Record<string, Key>> = {
  ArrowUp: 'up',
  KeyW: 'up',
  ArrowDown: 'down',
  KeyS: 'down',
  ArrowLeft: 'left',
  KeyA: 'left',
  ArrowRight: 'right',
  KeyD: 'right',
  Space: 'fire',
  ShiftLeft: 'special',
  ShiftRight: 'special',
};
const SCROLLING_CODES = /^(Arrow|Space)/;

export interface KeyboardTarget {
  /** Undefined while there is nothing to steer. */
  held: HeldKeys | undefined;
  /** By lower-case letter, or `escape`. */
  shortcuts: Partial<Record<string, () => void>>;
}

/** The letter typed. A layout with no Latin letters gets the one in the same place on a US keyboard. */
function letterOf({ key, code }: KeyboardEvent): string {
  return (/^\p{Letter}$/u.test(key) && !/[a-z]/i.test(key) ? code.replace('Key', '') : key).toLowerCase();
}

function belongsToPage({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  const isTyping = target.closest('input, textarea, select, [contenteditable], dialog') !== null;
  return isTyping || (code === 'Space' && target.closest('button, summary') !== null);
}

/** Returns the function that stops it. */
export function readKeyboard(current: () => KeyboardTarget): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  const releaseAll = (): void => current().held?.releaseAll();

  const press = (event: KeyboardEvent): void => {
    if (belongsToPage(event)) return;
    const { held, shortcuts } = current();
    const key = KEY_CODES[event.code];
    if (held && SCROLLING_CODES.test(event.code)) event.preventDefault();
    // Steering comes first: on an AZERTY keyboard the key for left is Q, and must not quit.
    if (key && held?.uses(key)) return held.hold(event.code, [key]);
    const shortcut = shortcuts[letterOf(event)];
    if (!shortcut || event.repeat) return;
    event.preventDefault();
    shortcut();
  };

  const release = ({ code, key }: KeyboardEvent): void => {
    // macOS reports no release of a key that went up while Command was down.
    if (key === 'Meta') releaseAll();
    else current().held?.release(code);
  };

  addEventListener('keydown', press, { signal });
  addEventListener('keyup', release, { signal });
  for (const name of ['blur', 'contextmenu']) addEventListener(name, releaseAll, { signal });
  document.addEventListener('visibilitychange', releaseAll, { signal });
  return () => listening.abort();
}
