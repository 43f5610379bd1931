import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { VendingSnapshot } from '../../spec.ts';
import { DrawAnimator, type Display } from './animator.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function after(guesses: number, more: object = {}) {
  const last = guesses === 0 ? null : { guess: 1, drawn: guesses, nonce: guesses - 1, clientSeed: '' };
  return { matchId: 'first', view: { guesses, last }, ...more } as VendingSnapshot;
}

function watch(first = after(0), reducedMotion = false) {
  const seen = { display: undefined as unknown as Display, landed: [] as number[] };
  const animator = new DrawAnimator(first, {
    onDisplay: (display) => (seen.display = display),
    onPull: () => undefined,
    onLand: ({ nonce }) => seen.landed.push(nonce),
    reducedMotion: () => reducedMotion,
  });
  return { animator, seen };
}

test('the tally waits for the reel, even when a spectator arrives during the spin', () => {
  const { animator, seen } = watch();
  animator.receive(after(1));
  animator.receive(after(1, { spectators: 1 }));
  expect(seen.display).toMatchObject({ snapshot: after(0), pull: { draw: { nonce: 0 } }, recent: [] });
  vi.runAllTimers();
  expect(seen.display).toMatchObject({ snapshot: after(1, { spectators: 1 }), pull: undefined });
});

test('quick pulls each land once, in order, and only the last one is waited for', () => {
  const { animator, seen } = watch();
  for (const guesses of [1, 2, 3]) animator.receive(after(guesses));
  expect([seen.landed, seen.display.snapshot, vi.getTimerCount()]).toEqual([[0, 1], after(2), 1]);
  vi.runAllTimers();
  expect(seen.landed).toEqual([0, 1, 2]);
});

test('a new player stops the reel and clears the recent draws', () => {
  const { animator, seen } = watch();
  animator.receive(after(1));
  const next = after(0, { matchId: 'second' });
  animator.receive(next);
  vi.runAllTimers();
  expect(seen).toEqual({ display: { snapshot: next, pull: undefined, recent: [] }, landed: [0] });
});

test('with reduced motion a draw shows at once, and one from before the page opened is not played again', () => {
  const { animator, seen } = watch(after(1), true);
  animator.receive(after(1));
  animator.receive(after(2));
  expect(seen).toMatchObject({ display: { snapshot: after(2), pull: undefined }, landed: [1] });
});
