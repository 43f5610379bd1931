import { KEYS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { HeldKeys } from './held-keys.ts';
import { ShiftKey } from './shift-key.ts';

test.each([
  ['a tap counts', 'press release', ['special', '']],
  ['a hold counts once', 'press press release release', ['special', '']],
  ['a tap counts while steering', 'steer press release', ['up', 'up,special', 'up']],
  [
    'the Shift of a question mark does not, even while steering',
    'steer press noteTyping press release',
    ['up'],
  ],
  ['a tap after that counts again', 'press noteTyping release press release', ['special', '']],
  ['one that the window loses does not', 'press reset release', []],
])('Shift: %s', (_name, script, expected) => {
  const sent = [];
  const held = new HeldKeys(KEYS, (keys) => sent.push(keys.join()));
  const shift = new ShiftKey(held);
  for (const step of script.split(' ')) {
    if (step === 'steer') held.hold('KeyW', ['up']);
    else shift[step]();
  }
  expect(sent).toEqual(expected);
});
