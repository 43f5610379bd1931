import { HIDDEN_NAME } from '@fairground/protocol';
import { expect, onTestFinished, test } from 'vitest';
import { runCommand } from '../support/command.ts';
import { call } from '../support/admin.ts';
import { startCluster } from '../support/cluster.ts';
import { freshDatabaseUrl } from '../support/engine.ts';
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
