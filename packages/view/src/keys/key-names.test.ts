import { expect, test } from 'vitest';
import { keyNames } from './key-names.ts';

const SHORTCUTS = [...'rpsqifkl0123456789,.-+?', 'escape'];

test.each([
  ['US', 'R', 'KeyR', true, 'r'],
  ['US', '!', 'Digit1', true, undefined],
  ['US', 'Escape', 'Escape', false, 'escape'],
  ['Russian', 'к', 'KeyR', false, 'r'],
  ['Russian', 'З', 'KeyP', true, 'p'],
  ['Russian', 'б', 'Comma', false, ','],
  ['Russian', '?', 'Digit7', true, '?'],
  ['Greek', ';', 'KeyQ', false, 'q'],
  ['Arabic', '؟', 'Slash', true, '?'],
  ['Hindi', 'ी', 'KeyR', false, 'r'],
  ['Thai', 'ๅ', 'Digit1', false, '1'],
  ['an input method', 'Process', 'KeyS', false, 's'],
  ['AZERTY', 'é', 'Digit2', false, '2'],
  ['AZERTY', '2', 'Digit2', true, '2'],
  ['AZERTY', 'a', 'KeyQ', false, 'q'],
  ['Dvorak', 'p', 'KeyR', false, 'p'],
  ['Dvorak', 'o', 'KeyS', false, undefined],
  ['Colemak', ';', 'KeyP', false, undefined],
  ['Turkish F', 'ı', 'KeyR', false, undefined],
  ['Turkish', 'İ', 'Quote', true, 'i'],
])('on %s, %s from %s (Shift: %s) is the shortcut %s', (_layout, key, code, shiftKey, shortcut) => {
  expect(keyNames({ key, code, shiftKey }).find((name) => SHORTCUTS.includes(name))).toBe(shortcut);
});

test('a question mark is nothing else, whichever key types it', () => {
  expect(keyNames({ key: '?', code: 'KeyQ', shiftKey: false })).toEqual(['?']);
});
