import type { Key } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { HeldKeys, stickKeys } from './held-keys.ts';

test('a key stays held until its last source lets go, and only changes are sent', () => {
  const sent: Key[][] = [];
  const held = new HeldKeys(['up', 'left'], (keys) => sent.push(keys));
  held.hold('KeyW', ['up']);
  held.hold('ArrowUp', ['up']);
  held.hold('Space', ['fire']);
  held.release('KeyW');
  held.hold('thumb', ['left']);
  held.releaseAll();
  expect(sent).toEqual([['up'], ['up', 'left'], []]);
});

test('a stick has a dead zone and eight directions', () => {
  const tilts = [
    [0.1, 0.2],
    [1, 0.3],
    [-0.6, -0.6],
    [0, 4],
  ];
  expect(tilts.map(([x, y]) => stickKeys({ x, y }))).toEqual([[], ['right'], ['up', 'left'], ['down']]);
});
