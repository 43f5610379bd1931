import { Listeners } from '@fairground/protocol';
import { expect, test, vi } from 'vitest';
import { snapshotOf, viewAt } from '../stage/render/testing/snapshots.ts';
import { followTick } from './use-tick.ts';

test('the tick counts on between frames, never back, and stops in a stall and in a pause', () => {
  vi.useFakeTimers();
  const source = { snapshot: snapshotOf(viewAt(60)), snapshots: new Listeners() };
  const tick = followTick(source);
  const stop = tick.subscribe(() => {});
  const after = (ms: number) => (vi.advanceTimersByTime(ms), tick.get());
  expect(after(100)).toBe(66);
  source.snapshots.emit(snapshotOf(viewAt(64)));
  expect([after(0), after(50), after(5000)]).toEqual([66, 67, 75]);
  source.snapshots.emit(snapshotOf(viewAt(70), { phase: 'paused' }));
  expect(after(5000)).toBe(70);
  stop();
});
