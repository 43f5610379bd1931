import { sql } from 'kysely';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { freshDatabaseUrl, ON_POSTGRES } from '../../support/engine.ts';
import { folderForFile } from '../../support/folder.ts';
import { appliedMigrations, applyMigrations } from '../../../apps/server/src/db/migrate.ts';
import { MIGRATIONS } from '../../../apps/server/src/db/migrations/index.ts';
import { Backups } from '../../../apps/server/src/features/backup/backups.ts';
import { withTarget } from '../../../apps/server/src/features/backup/target.ts';

const build = { folder: new URL('../../../dist/', import.meta.url) };
const worker = new URL('sqlite-worker.js', build.folder);
const folder = folderForFile();

async function newPlace(name: string) {
  const settings = {
    dataDir: join(folder, name),
    databaseUrl: ON_POSTGRES ? await freshDatabaseUrl() : undefined,
  };
  const backups = new Backups(settings, build);
  return {
    ...settings,
    use: (work) => withTarget(settings, worker, 'fill', ({ db }) => work(db)),
    restore: (bytes: Buffer) => backups.restore(Readable.from([bytes])),
    async backup() {
      let saved;
      await backups.back(async (bytes) => void (saved = await buffer(bytes)));
      return saved;
    },
  };
}

/** More than one read's worth, and more than one insert's. */
const PLAYERS = Array.from({ length: 1234 }, (_, at) => ({
  id: `p${String(at).padStart(4, '0')}`,
  name: `Zoë\n"${at}" 🎲`,
  bot: at % 2,
  created_at: Number.MAX_SAFE_INTEGER - at,
}));
const playersIn = (db) => db.selectFrom('players').select(Object.keys(PLAYERS[0])).orderBy('id').execute();

const old = await newPlace('old');
await old.use(async (db) => {
  await applyMigrations(db, { only: ['0001-players'] });
  await db.insertInto('players').values(PLAYERS).execute();
  await sql`create table not_ours (id integer)`.execute(db);
});
const oldBackup = await old.backup();

test('an older backup is migrated, into an arcade that was started but never used; a second is refused', async () => {
  expect(await old.use(appliedMigrations)).toEqual(['0001-players']);
  const lease = { lease: 'l', node: 'n', started_at: 0, expires_at: 0, rooms: 0, sockets: 0 };
  const target = await newPlace('unused');
  await target.use((db) => applyMigrations(db).then(() => db.insertInto('nodes').values(lease).execute()));

  expect(await target.restore(oldBackup)).toMatchObject({ rows: PLAYERS.length });
  await expect(target.restore(oldBackup)).rejects.toThrow(/^There is already an arcade in /);
  await target.use(async (db) => {
    expect(await appliedMigrations(db)).toEqual(Object.keys(MIGRATIONS).sort());
    expect(await playersIn(db)).toEqual(PLAYERS);
    await db.insertInto('nodes').values(lease).execute();
  });
  expect(gunzipSync(await target.backup()).toString()).not.toContain('"nodes"');
});

test('a file that is cut short, damaged, newer or no backup changes nothing', async () => {
  const text = gunzipSync(oldBackup).toString();
  const edited = (from, to) => gzipSync(text.replace(from, to));
  const flipped = (at) => oldBackup.map((byte, index) => (index === at ? byte ^ 1 : byte));
  const DAMAGED = /^The backup is damaged or cut short/;
  const cases = [
    [oldBackup.subarray(0, oldBackup.length / 2), DAMAGED],
    [flipped(oldBackup.length - 6), DAMAGED],
    [edited(/{"rows".*\n/, ''), DAMAGED],
    [edited(/\["p0007".*\n/, ''), DAMAGED],
    [edited('"p0007"', '"p0008"'), DAMAGED],
    [edited('"table":"tokens"', '"table":"kysely_migration"'), DAMAGED],
    [edited('"0001-players"', '"0001-players","9999-later"'), /^The backup is from a newer/],
    [edited(/"version":1.*/, '"version":2}'), /^The backup is from a newer/],
    [Buffer.from('SQLite format 3\0'), /^This is not a file that/],
    [gzipSync('{}\n'), /^This is not a file that/],
  ];
  const target = await newPlace('untouched');
  for (const [bytes, message] of cases) {
    await expect(target.restore(bytes)).rejects.toThrow(message);
    expect(existsSync(target.dataDir)).toBe(false);
  }
  await target.use(async (db) => {
    expect(await db.introspection.getTables({ withInternalKyselyTables: true })).toEqual([]);
    await applyMigrations(db);
  });
  await expect(target.restore(cases[0][0])).rejects.toThrow(DAMAGED);
  expect(await target.use(appliedMigrations)).toEqual(Object.keys(MIGRATIONS).sort());
});
