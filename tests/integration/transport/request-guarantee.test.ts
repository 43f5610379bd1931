import { LIMITS } from '@fairground/protocol';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WorkQueue } from '../../../apps/server/src/common/queues/work-queue.ts';
import { Rates } from '../../../apps/server/src/common/rates.ts';
import { Players } from '../../../apps/server/src/features/players/players.ts';
import { ManualClock } from '../../../apps/server/src/testing/manual-clock.ts';
import { createApp } from '../../../apps/server/src/transport/http/app.ts';
import { guardRoutes } from '../../../apps/server/src/transport/http/guard.ts';
import { temporaryDatabase } from '../../support/rooms.ts';

/** Two guarded routes of an open arcade. Its clock stands still, so a slow machine does not reach the next minute. */
async function guardedRoutes() {
  const clock = new ManualClock();
  const players = new Players(await temporaryDatabase(), clock);
  const rates = new Rates(clock, true);
  const app = createApp({ logLevel: 'silent' }, new WorkQueue(clock));
  onTestFinished(() => app.close());
  guardRoutes(app, {
    players,
    rates,
    arcade: { current: {} },
    adminToken: {},
    joinCodeGuard: { checkHeader: () => ({ ok: true }) },
  });
  app.get('/ordinary', () => ({}));
  app.get('/limited', { schema: { perMinute: 100 } }, () => ({}));
  const take = vi.spyOn(rates, 'take');
  const isAnswered = async (url, token) =>
    (await app.inject({ url, headers: { authorization: `Bearer ${token}` } })).statusCode === 200;
  return {
    newToken: async () => (await players.create('Pupil', false)).token,
    /** Uses up the address's budget for a route, and all its reserves, as one person's many players would. */
    async spendAll(url) {
      await app.inject(url);
      const [budget] = take.mock.lastCall;
      for (let player = 0; rates.take({ ...budget, holder: `player ${player}` }); player++);
    },
    async answersTo(url, token) {
      let answers = 0;
      while (answers <= LIMITS.ownRequestsPerMinute && (await isAnswered(url, token))) answers++;
      return answers;
    },
  };
}

test("once an address's requests are spent, each real player has a few left, on ordinary routes only", async () => {
  const { newToken, spendAll, answersTo } = await guardedRoutes();
  for (const url of ['/ordinary', '/limited']) await spendAll(url);
  expect(await answersTo('/ordinary', 'madeup')).toBe(0);
  for (const token of [await newToken(), await newToken()]) {
    expect(await answersTo('/ordinary', token)).toBe(LIMITS.ownRequestsPerMinute);
    expect(await answersTo('/limited', token)).toBe(0);
  }
});
