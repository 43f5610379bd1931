import { KEYS } from '@fairground/protocol';
import { afterEach, expect, test, vi } from 'vitest';
import { HeldKeys } from './held-keys.ts';
import { ShiftKey } from './shift-key.ts';

afterEach(() => void vi.useRealTimers());

test.each([
  ['a tap counts', 'press 80 release', ['special', '']],
  ['a hold counts, once', 'press 400 press 400', ['special']],
  ['it counts at once while a key is held', 'steer 5000 press', ['up', 'up,special']],
  ['it counts at once just after a game key', 'notePlay 300 press', ['special']],
  ['it counts when a game key joins it', 'press 50 notePlay', ['special']],
  ['the Shift of a question mark does not', 'notePlay 700 press 200 noteTyping 500 press release', []],
  ['a tap after that counts again', 'press noteTyping release press release', ['special', '']],
  ['one that the window loses does not', 'press reset 1000', []],
])('Shift: %s', (_name, script, expected) => {
  vi.useFakeTimers();
  const sent = [];
  const held = new HeldKeys(KEYS, (keys) => sent.push(keys.join()));
  const shift = new ShiftKey(held);
  for (const step of script.split(' ')) {
    if (step === 'steer') held.hold('KeyW', ['up']);
    else if (Number(step)) vi.advanceTimersByTime(Number(step));
    else shift[step]();
  }
  expect(sent).toEqual(expected);
});
