import type { SnapshotOf } from '@fairground/protocol';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Show, type Scene } from './show.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function after(guesses: number, more: object = {}) {
  const last = guesses === 0 ? null : { guess: 1, drawn: guesses, nonce: guesses - 1, clientSeed: '' };
  return { matchId: 'first', view: { guesses, last }, ...more } as SnapshotOf<'vending'>;
}

function watch(first = after(0), reducedMotion = false) {
  const seen = { scene: undefined as unknown as Scene, landed: [] as number[] };
  const show = new Show(first, {
    onScene: (scene) => (seen.scene = scene),
    onPull: () => undefined,
    onLand: ({ nonce }) => seen.landed.push(nonce),
    reducedMotion: () => reducedMotion,
  });
  return { show, seen };
}

test('the tally waits for the reel, even when a spectator arrives during the spin', () => {
  const { show, seen } = watch();
  show.receive(after(1));
  show.receive(after(1, { spectators: 1 }));
  expect(seen.scene).toMatchObject({ snapshot: after(0), pull: { draw: { nonce: 0 } }, recent: [] });
  vi.runAllTimers();
  expect(seen.scene).toMatchObject({ snapshot: after(1, { spectators: 1 }), pull: undefined });
});

test('quick pulls each land once, in order, and only the last one is waited for', () => {
  const { show, seen } = watch();
  for (const guesses of [1, 2, 3]) show.receive(after(guesses));
  expect([seen.landed, seen.scene.snapshot, vi.getTimerCount()]).toEqual([[0, 1], after(2), 1]);
  vi.runAllTimers();
  expect(seen.landed).toEqual([0, 1, 2]);
});

test('a new player stops the reel and clears the recent draws', () => {
  const { show, seen } = watch();
  show.receive(after(1));
  const next = after(0, { matchId: 'second' });
  show.receive(next);
  vi.runAllTimers();
  expect(seen).toEqual({ scene: { snapshot: next, pull: undefined, recent: [] }, landed: [0] });
});

test('with reduced motion a draw shows at once, and one from before the page opened is not played again', () => {
  const { show, seen } = watch(after(1), true);
  show.receive(after(1));
  show.receive(after(2));
  expect(seen).toMatchObject({ scene: { snapshot: after(2), pull: undefined }, landed: [1] });
});
