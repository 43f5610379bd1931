import { LIMITS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { Rates } from './rates.ts';
import { ManualClock } from '../testing/manual-clock.ts';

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

function admitted(rates, address, playerId) {
  const slot = rates.connect(address, () => {});
  return slot.admit(playerId).ok ? slot : undefined;
}

test('an address can hold only so many connections, and gets one back when it closes one', () => {
  const rates = new Rates(new ManualClock(), true);
  const open = Array.from({ length: LIMITS.connectionsPerAddress }, () =>
    admitted(rates, '192.0.2.1', 'hog'),
  );
  expect(admitted(rates, '::ffff:192.0.2.1')).toBeUndefined();
  expect(admitted(rates, '192.0.2.1', 'hog')).toBeUndefined();
  expect(admitted(rates, '192.0.2.2')).toBeDefined();
  open[0].release();
  expect(admitted(rates, '192.0.2.1')).toBeDefined();
  expect(admitted(rates, '192.0.2.1', 'classmate')).toBeDefined();
});

test('connections that never give the join code push out only each other', () => {
  const rates = new Rates(new ManualClock(), true);
  const closed = [];
  expect(rates.connect('192.0.2.1', () => closed.push('pupil')).admit().ok).toBe(true);
  for (let n = 0; n <= LIMITS.connectionsPerMinute; n++) rates.connect('192.0.2.1', () => closed.push(n));
  expect(closed).toEqual([...Array(LIMITS.connectionsPerMinute + 1 - LIMITS.connectionsPerAddress).keys()]);
  expect(admitted(rates, '192.0.2.1')).toBeDefined();
});

test('however many players an address makes, their reserves only double its limit', () => {
  const rates = new Rates(new ManualClock(), true);
  const limit = LIMITS.signUpsPerMinute;
  const tries = Array.from({ length: 3 * limit }, (_, n) =>
    rates.take({ name: 'sign-ups', limit, address: '192.0.2.1', holder: `p${n}` }),
  );
  expect(tries.filter(Boolean)).toHaveLength(2 * limit);
});

test('a pupil gets a few rooms and sockets after somebody has spent the reserves of many players', () => {
  const rates = new Rates(new ManualClock(), true);
  const open = (playerId) => {
    const slot = admitted(rates, '192.0.2.1', playerId);
    slot?.release();
    return slot !== undefined;
  };
  const granted = (ask) => Array.from({ length: 200 }, ask).filter(Boolean).length;
  const use = (playerId) => [
    granted(() => rates.allowsNewRoom('192.0.2.1', playerId)),
    granted(() => open(playerId)),
  ];
  for (let n = 0; n < 100; n++) use(`p${n}`);
  expect(use(undefined)).toEqual([0, 0]);
  expect(use('pupil')).toEqual([LIMITS.ownRoomsPerMinute, LIMITS.ownConnectionsPerMinute]);
});

test.each([true, false])('with limits on: %s, new rooms are counted by the minute', (enabled) => {
  const clock = new ManualClock();
  const rates = new Rates(clock, enabled);
  for (let made = 0; made < LIMITS.newRoomsPerMinute; made++) rates.allowsNewRoom('192.0.2.1');
  expect(rates.allowsNewRoom('192.0.2.1')).toBe(!enabled);
  clock.advance(60_000);
  expect(rates.allowsNewRoom('192.0.2.1')).toBe(true);
});

test('when an address sends too many packets, those who flood are stopped, and a player there is not', () => {
  const clock = new ManualClock();
  const rates = new Rates(clock, true);
  const flooders = Array.from({ length: 40 }, (_, index) => admitted(rates, '10.0.0.1', `sock ${index}`));
  const player = admitted(rates, '10.0.0.1', 'ann');
  const botElsewhere = admitted(rates, '10.0.0.2', 'bot');
  const sends = (slot, packets) => Array.from({ length: packets }, slot.takePacket).every(Boolean);
  const seconds = Array.from({ length: 5 }, () => {
    clock.advance(1000);
    const flooded = flooders.map((slot) => sends(slot, 450)).every(Boolean);
    return [flooded, sends(player, 25), sends(botElsewhere, 450)];
  });
  expect([seconds[0], seconds[4]]).toEqual([
    [true, true, true],
    [false, true, true],
  ]);
});
