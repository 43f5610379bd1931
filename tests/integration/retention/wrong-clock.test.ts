import { expect, test } from 'vitest';
import { ADMIN_TOKEN, call } from '../../support/admin.ts';
import { arcadeForTest } from '../../support/arcades.ts';
import { WireClient } from '../../support/wire-client.ts';
import { clockAhead } from '../../support/wrong-clock.ts';

const DAY_MS = 86_400_000;

test('a start with the clock 40 days ahead loses nothing, once the clock is corrected', async () => {
  // The zone puts the time near noon, so the day does not change during the test.
  const hours = new Date().getUTCHours() - 12;
  const zone = `Etc/GMT${hours < 0 ? '' : '+'}${hours}`;
  const arcade = await arcadeForTest(
    '--time-zone',
    zone,
    '--admin-token',
    ADMIN_TOKEN,
    '--replay-budget',
    '0',
  );
  const ann = await WireClient.player(arcade.url, 'Ann');
  const ask = (route, body) => call(arcade.url, route, body, ann.token);
  const { roomId } = await ann.ask('room:create', { game: 'rps', options: { opponent: 'expert' } });
  await Promise.all(Array.from({ length: 50 }, () => ann.throw(roomId, 'rock')));
  await ann.ask('room:leave', { roomId });
  const { id } = await ask('POST tournaments', { game: 'rps', format: 'knockout' });
  const { code } = await ask('POST players/me/transfers');
  const bo = await WireClient.player(arcade.url, 'Bo');
  await bo.ask('room:leave', await bo.ask('room:create', { game: 'rps' }).then(({ roomId }) => ({ roomId })));
  const boards = () =>
    Promise.all(
      ['day', 'week'].map(
        async (period) => (await ask(`GET leaderboards/rps?period=${period}`)).entries.length,
      ),
    );
  expect(await boards()).toEqual([1, 1]);

  await arcade.kill();
  await arcade.restart(clockAhead(40 * DAY_MS));
  // Bo's replay goes late in the sweep, so by then the sweep has looked at all that expires.
  await expect.poll(() => arcade.output).toContain('Data was deleted');
  expect(await boards()).toEqual([0, 0]);
  expect(await ask('POST transfers/claim', { code })).toMatchObject({ status: 401 });
  const fromTheFuture = await call(arcade.url, 'POST players/me/transfers', undefined, bo.token);

  await arcade.kill();
  await arcade.restart();
  expect(await boards()).toEqual([1, 1]);
  expect((await ask('GET tournaments?show=live')).tournaments).toMatchObject([{ id, status: 'open' }]);
  expect(await ask('POST transfers/claim', { code })).toMatchObject({ status: 201 });
  expect(await ask('POST transfers/claim', { code: fromTheFuture.code })).toMatchObject({ status: 401 });
});
