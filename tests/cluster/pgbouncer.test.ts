import { sql } from 'kysely';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCommand } from '../support/command.ts';
import { openPostgres } from '../../apps/server/src/db/postgres/open.ts';
import { arcadeForTest } from '../support/arcades.ts';
import { Daemon, findProgram, freePort } from '../support/daemon.ts';
import { freshDatabaseUrl } from '../support/engine.ts';
import { unprivileged } from '../support/postgres.ts';
import { WireClient } from '../support/wire-client.ts';
import { clusterForTest, keepThrowing, playElsewhere } from './support/play.ts';

/** The address of an empty database, behind a real PgBouncer in session mode. */
async function pooledDatabaseUrl() {
  const url = new URL(await freshDatabaseUrl());
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'fairground-pgbouncer-'));
  chmodSync(folder, 0o755);
  const settings = [
    '[databases]',
    `* = host=127.0.0.1 port=${url.port}`,
    '[pgbouncer]',
    'pool_mode = session',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = scram-sha-256',
    'auth_file = users',
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'), { mode: 0o644 });
  writeFileSync(join(folder, 'users'), `"${url.username}" "${url.password}"\n`, { mode: 0o644 });
  const program = findProgram(['pgbouncer'], 'PGBOUNCER_BIN', ['/usr/sbin']);
  const pooler = new Daemon(program, ['pgbouncer.ini'], /process up/, { ...unprivileged(), cwd: folder });
  onTestFinished(() => pooler.stop('SIGKILL').then(() => rmSync(folder, { recursive: true })));
  await pooler.start();
  return Object.assign(url, { port }).href;
}

test('behind PgBouncer, a server plays, is backed up, keeps a second one out, and starts again after a kill', async () => {
  const url = await pooledDatabaseUrl();
  const arcade = await arcadeForTest('--database-url', url);
  const ann = await WireClient.player(arcade.url, 'Ann');
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  expect(await ann.throw(roomId, 'rock')).toMatchObject({ ok: true });
  expect(await runCommand(['backup', arcade.dataDir, '--database-url', url])).toMatchObject({ code: 0 });
  await expect(openPostgres(url, false)).rejects.toThrow(/^Another server is using/);
  await arcade.kill();
  await arcade.restart();
  const back = await WireClient.connect(arcade.url, { token: ann.token });
  await back.ask('room:join', { roomId });
  expect(back.snapshot.view.rounds).toBe(1);
});

test("behind PgBouncer, a killed node's lock goes with it, and a live node's stays", async () => {
  const { nodes, query } = await clusterForTest(2, await pooledDatabaseUrl());
  const [owner, other] = nodes;
  const thrower = keepThrowing(await playElsewhere(owner, other.url, 'rps'));
  const others = await query('select lease from nodes where lease not in (select owner from rooms)');
  await owner.kill();
  await thrower.more();
  // A lease that had only run out would still have its row.
  expect(await query('select lease from nodes')).toEqual(others);
  await thrower.finish(other.url);
});

test('behind PgBouncer, the time limits are in force', async () => {
  const database = await openPostgres(await pooledDatabaseUrl(), false);
  onTestFinished(() => database.close());
  const limits = sql`select current_setting('statement_timeout') || ' ' || current_setting('idle_in_transaction_session_timeout') as limits`;
  const read = async (pool) => (await limits.execute(database[pool])).rows[0].limits;
  expect(await Promise.all(['writer', 'reader', 'urgent'].map(read))).toEqual([
    '5s 2500ms',
    '15s 2500ms',
    '1500ms 2500ms',
  ]);
});
