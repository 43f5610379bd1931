import type { Key } from '@fairground/protocol';
import { isForSomethingElse } from '../ui/shortcut.ts';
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

function pressesButton({ code, target }: KeyboardEvent): boolean {
  return code === 'Space' && target instanceof Element && target.matches('button, input, summary');
}

/** Returns the function that stops it. */
export function readKeyboard(held: HeldKeys): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };

  const press = (event: KeyboardEvent): void => {
    const key = KEY_CODES[event.code];
    if (!key || isForSomethingElse(event) || pressesButton(event)) return;
    event.preventDefault();
    // Steering comes before letter shortcuts: on an AZERTY keyboard the key for left is Q, and must not quit.
    event.stopPropagation();
    held.hold(event.code, [key]);
  };

  // macOS reports no release of a key that went up while Command was down.
  const release = ({ code, key }: KeyboardEvent): void =>
    key === 'Meta' ? held.releaseAll() : held.release(code);

  addEventListener('keydown', press, options);
  addEventListener('keyup', release, options);
  addEventListener('blur', () => held.releaseAll(), { signal: listening.signal });
  addEventListener('visibilitychange', () => held.releaseAll(), options);
  return () => listening.abort();
}
