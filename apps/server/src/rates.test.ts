import { LIMITS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { Rates } from './rates.ts';
import { ManualClock } from './testing/manual-clock.ts';

test('a bot can make 200 actions a second for ever, and a flood is cut to the limit', () => {
  const clock = new ManualClock();
  const allowed = new Rates(clock, true).bucket(LIMITS.eventsPerSecond, LIMITS.eventBurst);
  const inASecond = (tries) => {
    clock.advance(1000);
    return Array.from({ length: tries }, allowed).filter(Boolean).length;
  };
  expect(Array.from({ length: 60 }, () => inASecond(200))).toEqual(Array(60).fill(200));
  expect([inASecond(5000), inASecond(5000)]).toEqual([LIMITS.eventBurst, LIMITS.eventsPerSecond]);
});

test('an address can hold only so many connections, and gets one back when it closes one', () => {
  const rates = new Rates(new ManualClock(), true);
  const open = Array.from({ length: LIMITS.connectionsPerAddress }, () => rates.admit('192.0.2.1'));
  expect(rates.admit('::ffff:192.0.2.1')).toBeUndefined();
  expect(rates.admit('192.0.2.2')).toBeDefined();
  open[0]();
  expect(rates.admit('192.0.2.1')).toBeDefined();
});

test.each([true, false])('with limits on: %s, new rooms are counted by the minute', (enabled) => {
  const clock = new ManualClock();
  const rates = new Rates(clock, enabled);
  for (let made = 0; made < LIMITS.newRoomsPerMinute; made++) rates.allowsNewRoom('192.0.2.1');
  expect(rates.allowsNewRoom('192.0.2.1')).toBe(!enabled);
  clock.advance(60_000);
  expect(rates.allowsNewRoom('192.0.2.1')).toBe(true);
});
