import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ManualClock } from '../../testing/manual-clock.ts';
import { GuessThrottle } from './guess-throttle.ts';

function setUp() {
  const clock = new ManualClock();
  const throttle = new GuessThrottle(clock);
  const checkedAt: number[] = [];
  const attempt = (key: string, isRight = false) =>
    throttle.run([{ key, free: 3, maxPauseMs: 1000 }], async () => {
      checkedAt.push(clock.elapsed());
      return isRight;
    });
  async function pass(ms: number) {
    for (let left = ms; left >= 0; left -= 50) {
      await setImmediate();
      if (left > 0) clock.advance(50);
    }
  }
  return { attempt, pass, checkedAt };
}

test('after the free tries, each wrong one doubles the pause up to the longest, and the rest are told to wait', async () => {
  const { attempt, pass, checkedAt } = setUp();
  const verdicts = Promise.all(Array.from({ length: 100 }, () => attempt('ann')));
  await pass(13_000);
  expect(checkedAt.slice(0, 7)).toEqual([0, 0, 0, 250, 750, 1750, 2750]);
  expect((await verdicts).filter((verdict) => verdict === 'busy')).toHaveLength(100 - checkedAt.length);
  expect(checkedAt.length).toBeLessThan(20);
});

test('the owner waits for one pause at most during a flood, and another account for none', async () => {
  const { attempt, pass } = setUp();
  for (let guess = 0; guess < 100; guess++) void attempt('ann');
  await pass(5000);
  expect(await attempt('bo', true)).toBe('right');
  const own = attempt('ann', true);
  await pass(1000);
  expect(await Promise.race([own, 'still waiting'])).toBe('right');
});

test('right tries go in the order in which they came, so that none starves', async () => {
  const { attempt } = setUp();
  const order: number[] = [];
  await Promise.all([1, 2, 3, 4].map((place) => attempt('class', true).then(() => order.push(place))));
  expect(order).toEqual([1, 2, 3, 4]);
});
