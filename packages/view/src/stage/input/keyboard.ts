import type { Key } from '@fairground/protocol';
import { blurControl } from '../../keys/focus.ts';
import { isForSomethingElse } from '../../keys/shortcut.ts';
import type { HeldKeys } from './held-keys.ts';
import { ShiftKey } from './shift-key.ts';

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
};
const SHIFT_CODES = ['ShiftLeft', 'ShiftRight'];

/** Returns the function that stops it. */
export function readKeyboard(held: HeldKeys): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const shift = new ShiftKey(held);

  const press = (event: KeyboardEvent): void => {
    if (isForSomethingElse(event)) return shift.noteTyping();
    if (SHIFT_CODES.includes(event.code)) return shift.press();
    const key = KEY_CODES[event.code];
    // A Brazilian keyboard types `?` with AltGr and W.
    if (!key || event.key === '?') return shift.noteTyping();
    event.preventDefault();
    // Steering comes before letter shortcuts: on an AZERTY keyboard the key for left is Q, and must not quit.
    event.stopPropagation();
    blurControl();
    held.hold(event.code, [key]);
  };

  const releaseAll = (): void => {
    shift.reset();
    held.releaseAll();
  };

  const release = ({ code, key }: KeyboardEvent): void => {
    // macOS reports no release of a key that went up while Command was down.
    if (key === 'Meta') return releaseAll();
    if (SHIFT_CODES.includes(code)) return shift.release();
    held.release(code);
  };

  addEventListener('keydown', press, options);
  addEventListener('keyup', release, options);
  addEventListener('blur', releaseAll, { signal: listening.signal });
  addEventListener('visibilitychange', releaseAll, options);
  return () => {
    listening.abort();
    shift.reset();
  };
}
