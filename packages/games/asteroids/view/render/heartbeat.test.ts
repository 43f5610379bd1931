import { expect, test } from 'vitest';
import { heartbeats } from './heartbeat.ts';

test('the heartbeat quickens from one beat a second to four as a wave goes on, and starts slow with the next', () => {
  const rate = (seconds: number, waveAt = 0) =>
    60 * (heartbeats({ tick: 60 * seconds + 1, waveAt }) - heartbeats({ tick: 60 * seconds, waveAt }));
  expect([rate(0), rate(25), rate(50), rate(500), rate(500, 60 * 500)]).toEqual(
    [1, 2.5, 4, 4, 1].map((beats) => expect.closeTo(beats)),
  );
});
