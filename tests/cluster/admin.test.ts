import { HIDDEN_NAME } from '@fairground/protocol';
import { expect, onTestFinished, test } from 'vitest';
import { runCommand } from '../support/command.ts';
import { call } from '../support/admin.ts';
import { startCluster } from '../support/cluster.ts';
import { freshDatabaseUrl } from '../support/engine.ts';
import { coded, connectAs } from '../support/school.ts';
import { WireClient } from '../support/wire-client.ts';

test("one generated token opens every node, and the admin reaches another node's rooms and sockets", async () => {
  const databaseUrl = await freshDatabaseUrl();
  const cluster = await startCluster(databaseUrl, 2);
  onTestFinished(() => cluster.dispose());
  const [east, west] = cluster.nodes;
  const token = (await runCommand(['admin-token', '--database-url', databaseUrl])).stdout.trim();
  const ask = (route, body?) => call(east.url, route, body, token);
  expect(await call(west.url, 'GET admin/health', undefined, token)).toMatchObject({
    storage: { engine: 'postgres' },
    nodes: [{}, {}],
  });

  const [ann, bo, cy] = await Promise.all(
    [west, east, west].map(({ url }, at) => WireClient.player(url, `Player ${at}`)),
  );
  const { roomId } = await ann.ask('room:create', { game: 'rps', options: { opponent: 'player' } });
  await bo.ask('room:join', { roomId });
  await cy.ask('room:watch', { roomId });

  await ask('POST admin/names/hide', { name: 'Player 1' });
  await expect.poll(() => cy.snapshot.seats[1].name).toBe(HIDDEN_NAME);
  await ask(`PUT admin/players/${ann.playerId}/ban`);
  await expect.poll(() => [ann.socket.connected, bo.snapshot.seats[0].left]).toEqual([false, true]);
  expect((await ask('GET admin/rooms')).items).toMatchObject([{ id: roomId }]);
  await ask(`DELETE admin/rooms/${roomId}`);
  for (const client of [bo, cy])
    await expect.poll(() => client.all('room:notice')).toMatchObject([{ code: 'closed_by_admin' }]);
});

test('a setting or a new password that one node is given holds on the other, for open sockets too', async () => {
  const databaseUrl = await freshDatabaseUrl();
  const cluster = await startCluster(databaseUrl, 2);
  onTestFinished(() => cluster.dispose());
  const [east, west] = cluster.nodes;
  const token = (await runCommand(['admin-token', '--database-url', databaseUrl])).stdout.trim();
  const ask = (route, body?) => call(east.url, route, body, token);
  const card = await ask('POST admin/players', { name: 'Member' });
  const [member, guest] = [await connectAs(west.url, card), await WireClient.player(west.url, 'Guest')];

  await ask('PATCH admin/settings', { name: 'Hill School', membersOnly: true, disabledGames: ['vending'] });
  await expect.poll(() => guest.socket.connected).toBe(false);
  expect(await call(west.url, 'GET server')).toMatchObject({ name: 'Hill School', membersOnly: true });
  expect(await member.ask('room:create', { game: 'vending' })).toMatchObject(coded('game_disabled'));
  await ask(`POST admin/players/${card.playerId}/password`);
  await expect.poll(() => member.socket.connected).toBe(false);
});
