import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { runCommand } from '../support/command.ts';
import { audited, readAudit } from '../../apps/server/src/features/admin/audit.ts';
import { MIGRATIONS } from '../../apps/server/src/db/migrations/index.ts';
import { openPostgres } from '../../apps/server/src/db/postgres/open.ts';
import { transact } from '../../apps/server/src/db/transaction.ts';
import { arcadeForTest, getJson } from '../support/arcades.ts';
import { freePort } from '../support/daemon.ts';
import { freshDatabaseUrl } from '../support/engine.ts';
import { PostgresServer, queryPostgres } from '../support/postgres.ts';
import { expectWhole, fillArcade } from '../support/sample-arcade.ts';
import { tcpRelay } from '../support/tcp-relay.ts';
import { refusal, WireClient } from '../support/wire-client.ts';

async function open(url: string, isClusterNode = false) {
  const database = await openPostgres(url, isClusterNode);
  onTestFinished(() => database.close());
  return database;
}

function changed(url: string, parts: object) {
  return Object.assign(new URL(url), parts).href;
}

async function withPlayers(...ids: string[]) {
  const database = await open(await freshDatabaseUrl());
  const rows = ids.map((id) => ({ id, name: id, bot: 0, created_at: 0 }));
  await database.writer.insertInto('players').values(rows).execute();
  return database;
}

const rename = (db, id, name) => db.updateTable('players').set({ name }).where('id', '=', id).execute();

test('nodes that start together migrate once, and a lone server is kept apart from them and from another', async () => {
  const [shared, lone] = await Promise.all([freshDatabaseUrl(), freshDatabaseUrl()]);
  await Promise.all([open(lone), ...Array.from({ length: 5 }, () => open(shared, true))]);
  expect(await queryPostgres(shared, 'select name from kysely_migration order by name')).toEqual(
    Object.keys(MIGRATIONS).map((name) => ({ name })),
  );
  await Promise.all(
    [open(shared), open(lone), open(lone, true)].map((opening) =>
      expect(opening).rejects.toThrow(/^Another server is using the PostgreSQL database .* --redis-url/),
    ),
  );
});

test('what stops a start is one line that says what to do, without the password', async () => {
  const newer = await freshDatabaseUrl();
  await queryPostgres(newer, "create table kysely_migration as select '9999' as name");
  await queryPostgres(newer, 'create database latin encoding LATIN1 template template0');
  const { password, host } = new URL(newer);
  const cases = [
    [changed(newer, { password: `${password}x` }), /^The user or password for .* is wrong\./],
    [changed(newer, { password: '' }), /^The user or password for .* is wrong\./],
    [changed(newer, { pathname: 'missing' }), /^Cannot find the PostgreSQL database "missing" at 127/],
    [changed(newer, { port: await freePort() }), /^Cannot reach .*ECONNREFUSED/],
    [changed(newer, { pathname: 'latin' }), /--encoding UTF8/],
    [`${newer}?sslmode=verify-full&sslrootcert=missing.pem`, /^Cannot use the options .*missing\.pem/],
    [newer, /^The data in .* is from a newer Fairground\./],
  ];
  for (const [url, line] of cases) {
    const { message } = await openPostgres(url, false).catch((error) => error);
    expect(message).toMatch(line);
    expect(message).not.toContain(password);
  }
  expect(await queryPostgres(newer, "select tablename from pg_tables where schemaname = 'public'")).toEqual([
    { tablename: 'kysely_migration' },
  ]);
  const { code, stdout, stderr } = await runCommand(['serve', '--port', '0', '--database-url', cases[0][0]]);
  expect([code, stdout + stderr]).toEqual([
    1,
    expect.stringMatching(`^The user .* at ${host} is wrong.*\n$`),
  ]);
});

test('numbers come back as numbers, and a value that no column could hold finds nothing', async () => {
  const { reader, writer } = await withPlayers('a', 'b');
  await writer
    .updateTable('players')
    .set({ created_at: 2 ** 50 })
    .execute();
  const totals = sql`select count(*) as count, sum(created_at) as sum, ${0.5} as half from players`;
  expect((await totals.execute(reader)).rows).toEqual([{ count: 2, sum: 2 ** 51, half: 0.5 }]);
  const players = reader.selectFrom('players').selectAll();
  expect(await players.where('id', '=', 'a\0').execute()).toEqual([]);
  expect(await players.where('bot', 'in', [2 ** 40, -1e300]).execute()).toEqual([]);
});

test('the tables hold nothing that a backup would lose: only text and numbers, with no sequence or foreign key', async () => {
  const url = await freshDatabaseUrl();
  await open(url);
  const unsuitable = `
    select table_name as name from information_schema.columns
      where table_schema = 'public' and data_type not in ('text', 'character varying', 'integer', 'bigint', 'double precision')
    union all select relname from pg_class where relkind = 'S'
    union all select conname from pg_constraint where contype = 'f'`;
  expect(await queryPostgres(url, unsuitable)).toEqual([]);
});

test('two writers that deadlock both succeed', async () => {
  const { writer } = await withPlayers('a', 'b');
  let firstRows = 0;
  const inOrder = (first, second) =>
    transact(writer, async (db) => {
      await rename(db, first, first);
      firstRows++;
      await expect.poll(() => firstRows).toBeGreaterThan(1);
      await rename(db, second, first);
    });
  await Promise.all([inOrder('a', 'b'), inOrder('b', 'a')]);
  expect(firstRows).toBe(3);
});

test("an admin's change that deadlocks is made, and logged once", async () => {
  const database = await withPlayers('a', 'b');
  const { reader, writer } = database;
  await writer.insertInto('admin_state').values({ id: 1, revision: 0 }).execute();
  const waiting = sql`select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
  let change;
  await transact(writer, async (db) => {
    await rename(db, 'b', 'Other');
    const isFirstTry = !change;
    change ??= audited({ database, clock: { now: () => 0 } }, async (own) => {
      for (const id of ['a', 'b']) await rename(own, id, 'Admin');
      return { action: 'resetBoards' };
    }).catch((error) => error);
    // PostgreSQL undoes the one that has waited longest.
    if (isFirstTry) await expect.poll(async () => (await waiting.execute(reader)).rows).not.toEqual([]);
    await rename(db, 'a', 'Other');
  });
  expect(await change).toBeUndefined();
  expect(await readAudit(reader)).toHaveLength(1);
});

test("a stalled transaction's locks are dropped, and neither reads nor commits hold up the others", async () => {
  const { reader, writer, urgent } = await withPlayers('a');
  const stalled = await writer.startTransaction().execute();
  await rename(stalled, 'a', 'Stalled');
  await sql`select pg_advisory_xact_lock(7)`.execute(stalled);
  let served = 0;
  const queueUp = (db) =>
    Array.from({ length: 12 }, () => sql`select pg_advisory_xact_lock(7)`.execute(db).then(() => served++));
  const waiting = queueUp(reader);
  await sql`select 1`.execute(writer);
  waiting.push(...queueUp(writer));
  await sql`select 1`.execute(urgent);
  expect(served).toBe(0);

  await Promise.all(waiting);
  await expect(stalled.commit().execute()).rejects.toThrow();
  await stalled.rollback().execute();
  expect(await reader.selectFrom('players').select('name').execute()).toEqual([{ name: 'a' }]);
});

test('a query that gets no answer fails, and the next has a new connection', async () => {
  const url = await freshDatabaseUrl();
  const relay = await tcpRelay(Number(new URL(url).port));
  const { urgent } = await open(changed(url, { port: new URL(relay.url).port }));
  const ask = () => urgent.transaction().execute((db) => sql`select 1`.execute(db));
  await ask();
  relay.losesAnswers = true;
  await expect(ask()).rejects.toMatchObject({ code: 'NO_CONNECTION' });
  relay.losesAnswers = false;
  await ask();
});

test('a server that lost its lock writes nothing while another has the database', async () => {
  const url = await freshDatabaseUrl();
  const first = await open(url);
  const others = 'pg_stat_activity where datname = current_database() and pid != pg_backend_pid()';
  await queryPostgres(url, `select pg_terminate_backend(pid, 5000) from ${others}`);
  const second = await openPostgres(url, false);
  await expect(rename(first.writer, 'a', 'b')).rejects.toThrow('Another server');
  await second.close();
  await first.checkWritable();
});

test('a lone server outlives a crash of PostgreSQL, and logs no password', async () => {
  const postgres = await PostgresServer.start();
  onTestFinished(() => postgres.dispose());
  const arcade = await arcadeForTest('--database-url', postgres.url, '--log-level', 'debug');
  const ann = await WireClient.player(arcade.url, 'Ann');
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  await ann.throw(roomId, 'rock');

  await postgres.stop('crash');
  expect(await ann.throw(roomId, 'rock', 'again')).toMatchObject(refusal('storage_unavailable'));
  expect((await getJson(`${arcade.url}readyz`)).error.code).toBe('storage_unavailable');
  await postgres.start();
  await expect.poll(() => ann.throw(roomId, 'rock', 'again')).toMatchObject({ ok: true });
  expect(ann.snapshot.view.rounds).toBe(2);
  expect(await getJson(`${arcade.url}readyz`)).toEqual({ status: 'ok' });
  expect(await arcade.kill('SIGTERM')).toBe(0);
  expect(arcade.output).not.toContain(postgres.password);
});

test('a move from SQLite waits for the server to stop, keeps everything, and happens once', async () => {
  const arcade = await arcadeForTest('--no-rate-limit');
  const sample = await fillArcade(arcade.url);
  const url = await freshDatabaseUrl();
  const move = () => runCommand(['move', '--data-dir', arcade.dataDir, '--database-url', url]);
  expect(await move()).toMatchObject({ code: 1, stderr: expect.stringMatching(/^A server is running/) });
  await arcade.kill('SIGKILL');
  expect(await move()).toMatchObject({ code: 0, stderr: '' });
  expect(await move()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^There is already an arcade/),
  });
  await expectWhole((await arcadeForTest('--database-url', url)).url, sample);
});
