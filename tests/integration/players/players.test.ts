import { LIMITS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { sqliteTest } from '../../support/engine.ts';
import { ManualClock } from '../../../apps/server/src/testing/manual-clock.ts';
import { temporaryDatabase } from '../../support/rooms.ts';
import { Players } from '../../../apps/server/src/features/players/players.ts';

test('a transfer code runs out, and a new one replaces the old', async () => {
  const clock = new ManualClock();
  const players = new Players(await temporaryDatabase(), clock);
  const { player } = await players.create('Ann', true);
  const newCode = async () => (await players.createTransfer(player)).code.toLowerCase().replace('-', '');
  const [replaced, stale] = [await newCode(), await newCode()];
  expect(await players.claimTransfer(replaced)).toBeUndefined();
  clock.advance(LIMITS.transferCodeMs + 1);
  expect(await players.claimTransfer(stale)).toBeUndefined();
  expect((await players.claimTransfer(await newCode())).player).toEqual({
    id: player.id,
    name: 'Ann',
    bot: true,
  });
});

sqliteTest('a value that SQLite cannot bind is an error, not the end of the process', async () => {
  const { writer } = await temporaryDatabase();
  const row = { id: 'a', name: 'Ann', bot: true, created_at: 0 };
  await expect(writer.insertInto('players').values(row).execute()).rejects.toThrow(
    'Only text, numbers and null',
  );
});

test("a player's oldest token ends when there are too many", async () => {
  const clock = new ManualClock();
  const players = new Players(await temporaryDatabase(), clock);
  const identities = [await players.create('Ann', false)];
  while (identities.length <= LIMITS.tokensPerPlayer) {
    clock.advance(1);
    const { code } = await players.createTransfer(identities[0].player);
    identities.push(await players.claimTransfer(code.toLowerCase().replace('-', '')));
  }
  const known = await Promise.all(
    identities.map(async ({ token }) => (await players.authenticate(token)).ok),
  );
  expect(known).toEqual([false, ...Array(LIMITS.tokensPerPlayer).fill(true)]);
});
