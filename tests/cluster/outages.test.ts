import { TICKS_PER_SECOND } from '@fairground/protocol';
import { expect, onTestFinished, test } from 'vitest';
import { ArcadeProcess } from '../support/arcade-process.ts';
import { freePort } from '../support/daemon.ts';
import { freshDatabaseUrl } from '../support/engine.ts';
import { PostgresServer } from '../support/postgres.ts';
import { refusal, WireClient } from '../support/wire-client.ts';
import {
  clusterForTest,
  connect,
  entered,
  finishedRecord,
  keepThrowing,
  noteSetbacks,
  noteStalls,
  playElsewhere,
  REALTIME,
  ticksPass,
} from './support/play.ts';

async function expectAlive(nodes: ArcadeProcess[]) {
  for (const { url } of nodes) expect((await fetch(`${url}healthz`)).status).toBe(200);
}

test("while Valkey is away, a node's own players go on and the others are told, and then all play again", async () => {
  const { nodes, valkey } = await clusterForTest(2);
  const [owner, other] = nodes;
  const near = keepThrowing(await playElsewhere(owner, owner.url, 'rps'));
  const farRoom = await playElsewhere(owner, other.url, 'rps');
  const far = keepThrowing(farRoom);
  const flight = await playElsewhere(owner, other.url, ...REALTIME);
  const beside = await entered(connect(owner.url).watch(flight.id));
  const lent = await WireClient.player(other.url, 'Lent');
  await ticksPass(flight);

  await valkey.stop();
  const headers = { authorization: `Bearer ${lent.token}` };
  expect((await fetch(`${owner.url}api/v1/players/me/token`, { method: 'DELETE', headers })).ok).toBe(true);
  await expect.poll(() => [farRoom.stall?.code, flight.stall?.code]).toEqual(['room_moving', 'room_moving']);
  await expect.poll(() => beside.snapshot).toMatchObject({ phase: 'paused', pausedBy: 'absence' });
  const acked = far.acks.length;
  await near.more();
  await expectAlive(nodes);
  expect(far.acks).toHaveLength(acked);

  await valkey.start();
  await Promise.all([far.more(), ticksPass(flight)]);
  expect([farRoom.stall, flight.stall, flight.snapshot.epoch]).toEqual([undefined, undefined, 1]);
  // The news of the sign-out was lost, and is made up for.
  await expect.poll(() => lent.socket.connected).toBe(false);
  for (const thrower of [near, far]) await thrower.finish(other.url);
  expect(owner.output).not.toContain(valkey.password);
});

test('while PostgreSQL is away nothing is acknowledged and players are told, and then play resumes', async () => {
  const postgres = await PostgresServer.start();
  onTestFinished(() => postgres.dispose());
  const { nodes } = await clusterForTest(2, await postgres.createDatabase());
  const [owner, other] = nodes;
  const throwers = await Promise.all(
    nodes.map(async ({ url }) => keepThrowing(await playElsewhere(owner, url, 'rps'))),
  );
  const flight = await playElsewhere(owner, other.url, ...REALTIME);
  const beside = await entered(connect(owner.url).watch(flight.id));
  const plain = await WireClient.player(other.url, 'Bob');
  const { roomId } = await plain.ask('room:create', { game: 'rps' });
  const setbacks = noteSetbacks(flight);
  const stalls = [flight, beside].map(noteStalls);
  await ticksPass(flight);

  await postgres.stop('crash');
  expect(await plain.throw(roomId, 'rock', 'first')).toMatchObject(refusal('storage_unavailable'));
  await expect.poll(() => flight.snapshot).toMatchObject({ phase: 'paused', pausedBy: 'storage' });
  const acked = throwers.map(({ acks }) => acks.length);
  // By now the leases have run out too.
  await expect.poll(() => stalls).toEqual([['storage_unavailable'], ['storage_unavailable']]);
  await expectAlive(nodes);
  expect((await fetch(`${owner.url}readyz`)).status).toBe(503);
  expect(throwers.map(({ acks }) => acks.length)).toEqual(acked);

  await postgres.start();
  await Promise.all([...throwers.map((each) => each.more()), ticksPass(flight), ticksPass(beside)]);
  expect(setbacks[0]).toBeLessThanOrEqual(TICKS_PER_SECOND);
  await expect.poll(() => plain.throw(roomId, 'rock', 'first')).toMatchObject({ ok: true });
  expect(plain.snapshot.view.rounds).toBe(1);
  for (const thrower of throwers) await thrower.finish(other.url);
  await finishedRecord(flight, other.url);
});

test('a node that cannot reach Valkey at its start says so, without the password', async () => {
  const flags = [
    '--database-url',
    await freshDatabaseUrl(),
    '--redis-url',
    `redis://:hush@127.0.0.1:${await freePort()}`,
  ];
  const { message } = await ArcadeProcess.start(...flags).catch((error) => error);
  expect(message).toMatch(/Cannot use Valkey at 127.0.0.1:\d+ .*ECONNREFUSED.*--redis-url/);
  expect(message).not.toContain('hush');
});
