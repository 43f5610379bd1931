import { expect, test } from 'vitest';
import { ManualClock } from '../testing/manual-clock.ts';
import { TickLoop } from './tick-loop.ts';

function counting(workMs: number) {
  const clock = new ManualClock();
  const counter = { clock, ticks: 0 };
  new TickLoop(clock).set(() => {
    counter.ticks++;
    clock.stall(workMs);
  }, true);
  return counter;
}

test('the time that ticks take does not add up to drift', () => {
  const counter = counting(7);
  counter.clock.advance(60_010);
  expect(counter.ticks).toBe(3600);
});

test('a short stall is made up, and a long one is not', () => {
  const counter = counting(0);
  counter.clock.stall(90);
  counter.clock.advance(0);
  expect(counter.ticks).toBe(5);
  counter.clock.stall(10_000);
  counter.clock.advance(1);
  expect(counter.ticks).toBe(11);
});
