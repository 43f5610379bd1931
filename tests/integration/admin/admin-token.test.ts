import { LIMITS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { refusal } from '../../support/wire-client.ts';
import { Cookies } from '../../../apps/server/src/common/http/cookies.ts';
import { Passes } from '../../../apps/server/src/common/http/passes.ts';
import { Rates } from '../../../apps/server/src/common/rates.ts';
import { ManualClock } from '../../../apps/server/src/testing/manual-clock.ts';
import { temporaryDatabase } from '../../support/rooms.ts';
import { AdminToken } from '../../../apps/server/src/transport/access/admin-token.ts';

const SCHOOL = { address: '192.0.2.1' };

async function start({ writer }, adminToken?: string, clock = new ManualClock()) {
  const token = new AdminToken(adminToken, {
    rates: new Rates(clock, true),
    passes: new Passes(new Cookies('/')),
  });
  await token.settle(writer);
  return token;
}

test('nodes that start together agree on one token, which lasts until another is given', async () => {
  const database = await temporaryDatabase();
  const nodes = await Promise.all([start(database), start(database), start(database)]);
  const generated = nodes.flatMap((node) => node.generated ?? []);
  expect(generated).toHaveLength(1);
  const bearer = `Bearer ${generated[0]}`;
  for (const node of [...nodes, await start(database)]) expect(node.check(SCHOOL, bearer).ok).toBe(true);
  for (const given of ['mine', undefined])
    expect((await start(database, given)).check(SCHOOL, bearer)).toMatchObject(
      refusal('invalid_admin_token'),
    );
});

test('wrong tries put a short token out of reach for a minute, and never lock out the holder of a long one', async () => {
  const [database, clock] = [await temporaryDatabase(), new ManualClock()];
  const [short, long] = [await start(database, 'apple', clock), await start(database, undefined, clock)];
  for (let guess = 0; guess < LIMITS.wrongAdminTokensPerMinute; guess++)
    for (const token of [short, long]) token.check(SCHOOL, `Bearer ${guess}`);
  expect(short.check(SCHOOL, 'Bearer apple')).toMatchObject(refusal('rate_limited'));
  expect(long.check(SCHOOL, 'Bearer apple')).toMatchObject(refusal('rate_limited'));
  expect(long.check(SCHOOL, `Bearer ${long.generated}`).ok).toBe(true);
  clock.advance(60_000);
  expect(short.check(SCHOOL, 'bearer apple').ok).toBe(true);
});
