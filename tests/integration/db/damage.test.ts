import { sql } from 'kysely';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { call, ADMIN_TOKEN } from '../../support/admin.ts';
import { ArcadeProcess } from '../../support/arcade-process.ts';
import { arcadeForTest, getJson } from '../../support/arcades.ts';
import { sqliteTest } from '../../support/engine.ts';
import { runSql } from '../../support/sqlite-file.ts';
import { signUp, WireClient } from '../../support/wire-client.ts';
import { runCommand } from '../../support/command.ts';
import { temporaryDatabase } from '../../support/rooms.ts';

const PAGE_BYTES = 4096;
const CELL_COUNT_OFFSET = 3;

const FILES = ['fairground.db', 'good.backup', 'fairground.lock'];

async function makeSample() {
  const arcade = await arcadeForTest();
  const { dataDir } = arcade;
  const ann = await WireClient.player(arcade.url, 'Ann');
  await ann.ask('room:create', { game: 'rps' });
  await runCommand(['backup', join(dataDir, 'good.backup'), '--data-dir', dataDir]);
  await arcade.kill('SIGTERM');
  const roots = runSql(dataDir, 'select name, rootpage from sqlite_schema');
  return { ann, roots, contents: FILES.map((name) => readFileSync(join(dataDir, name))) };
}

/** Making it takes three processes, so every test gets a copy of the same one. */
let sample;

/** A stopped arcade that has a player, an open room and a backup. */
async function usedArcade() {
  const { ann, roots, contents } = await (sample ??= makeSample());
  const arcade = new ArcadeProcess(['--admin-token', ADMIN_TOKEN]);
  onTestFinished(() => arcade.dispose());
  const { dataDir } = arcade;
  const [file, backup] = FILES.map((name) => join(dataDir, name));
  [file, backup].forEach((path, index) => writeFileSync(path, contents[index]));
  const run = (...args) => runCommand([...args, '--data-dir', dataDir]);
  return {
    arcade,
    file,
    run,
    flipBit(name, offset) {
      const bytes = readFileSync(file);
      bytes[(roots.find((root) => root.name === name).rootpage - 1) * PAGE_BYTES + offset] ^= 1;
      writeFileSync(file, bytes);
    },
    expectNoStart: async (line) =>
      expect(await run('serve', '--port', '0', '--line-port', 'off')).toEqual({
        code: 1,
        stdout: '',
        stderr: expect.stringMatching(line),
      }),
    async expectRestoreMends(from = backup) {
      expect(await run('restore', '--replace', from)).toMatchObject({ code: 0, stderr: '' });
      await arcade.restart();
      expect(await call(arcade.url, 'GET players/me', undefined, ann.token)).toMatchObject({ status: 200 });
    },
  };
}

sqliteTest('a backup of a damaged database says that it may lack data', async () => {
  const { flipBit, run, file } = await usedArcade();
  flipBit('players_by_age', 4);
  expect(await run('backup', `${file}.backup`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^The backup was written, but .* damaged/),
  });
});

sqliteTest('a flipped bit stops a start with the way to restore, and that way works', async () => {
  const { flipBit, expectNoStart, expectRestoreMends } = await usedArcade();
  // The page's type, its first free block and its number of rows.
  for (const offset of [0, 1, 4]) {
    flipBit('rooms', offset);
    await expectNoStart(/^The database in .* is damaged\. .*restore --replace.*\n$/);
    flipBit('rooms', offset);
  }
  flipBit('rooms', 0);
  await expectRestoreMends();
});

sqliteTest(
  'with no earlier backup, one of the damaged database saves all but the damaged pages',
  async () => {
    const { arcade, flipBit, run, file, expectRestoreMends } = await usedArcade();
    runSql(
      arcade.dataDir,
      `with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < 2000)
     insert into players (id, name, bot, created_at) select n, 'Pupil ' || n || '.', 0, n from numbers`,
    );
    const bytes = readFileSync(file);
    const page = Math.floor(bytes.indexOf('Pupil 1200.') / PAGE_BYTES) * PAGE_BYTES;
    const lost = bytes.readUInt16BE(page + CELL_COUNT_OFFSET);
    writeFileSync(file, bytes.fill(0, page, page + PAGE_BYTES));
    flipBit('rooms', 0);
    expect(await run('backup', `${file}.backup`)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        /^The backup was written, but .*rows of players, rooms could not be read/,
      ),
    });
    await expectRestoreMends(`${file}.backup`);
    expect((await call(arcade.url, 'GET admin/health')).counts).toMatchObject({
      players: 2001 - lost,
      rooms: 0,
    });
  },
);

sqliteTest('a server whose database file is emptied or removed under it is not ready', async () => {
  for (const lose of [(file) => writeFileSync(file, ''), rmSync]) {
    const { url, dataDir } = await arcadeForTest();
    lose(join(dataDir, 'fairground.db'));
    expect((await getJson(`${url}readyz`)).error.message).toMatch(/emptied or removed.*restore --replace/);
  }
});

sqliteTest('an emptied or missing database file does not start as a new arcade', async () => {
  const { file, expectNoStart, expectRestoreMends } = await usedArcade();
  writeFileSync(`${file}-wal`, 'the last commits');
  rmSync(file);
  await expectNoStart(/^The database file .* is missing\. .*restore --replace.*\n$/);
  writeFileSync(file, '');
  await expectNoStart(/^The database file .* is empty\. .*restore --replace.*\n$/);
  expect(readFileSync(`${file}-wal`, 'utf8')).toBe('the last commits');
  await expectRestoreMends();
});

sqliteTest('damage that is met while the server runs makes it not ready, and the admin is told', async () => {
  const { arcade, flipBit } = await usedArcade();
  await arcade.restart();
  flipBit('history_by_player', 0);
  const { player } = await signUp(arcade.url, 'Bo');
  expect(await call(arcade.url, `GET players/${player.id}/matches`)).toMatchObject({ status: 503 });
  const advice = expect.stringMatching(/^The database is damaged .*restore --replace/);
  expect(await getJson(`${arcade.url}readyz`)).toEqual({
    error: { code: 'storage_unavailable', message: advice },
  });
  expect(await call(arcade.url, 'GET admin/health')).toMatchObject({ damage: advice });
});

sqliteTest("commits are flushed from the drive's cache, on macOS too", async () => {
  const { writer } = await temporaryDatabase();
  const settings = sql`select * from pragma_synchronous(), pragma_fullfsync()`;
  expect((await settings.execute(writer)).rows).toEqual([{ synchronous: 2, fullfsync: 1 }]);
});
