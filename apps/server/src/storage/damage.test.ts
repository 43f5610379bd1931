import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { call, ADMIN_TOKEN } from '../../../../testing/admin.ts';
import { arcadeForTest, getJson } from '../../../../testing/arcades.ts';
import { sqliteTest } from '../../../../testing/engine.ts';
import { runSql } from '../../../../testing/sqlite-file.ts';
import { signUp, WireClient } from '../../../../testing/wire-client.ts';
import { runCommand } from '../../../cli/src/testing/command.ts';
import { temporaryDatabase } from '../testing/rooms.ts';
import { sql } from 'kysely';

const PAGE_BYTES = 4096;

/** A stopped arcade that has a player, an open room and a backup. */
async function usedArcade() {
  const arcade = await arcadeForTest('--admin-token', ADMIN_TOKEN);
  const ann = await WireClient.player(arcade.url, 'Ann');
  await ann.ask('room:create', { game: 'rps' });
  const { dataDir } = arcade;
  const [file, backup] = [join(dataDir, 'fairground.db'), join(dataDir, 'good.backup')];
  const run = (...args) => runCommand([...args, '--data-dir', dataDir]);
  await run('backup', backup);
  await arcade.kill('SIGTERM');
  const roots = runSql(dataDir, 'select name, rootpage from sqlite_schema');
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
    async expectRestoreMends() {
      expect(await run('restore', '--replace', backup)).toMatchObject({ code: 0, stderr: '' });
      await arcade.restart();
      expect(await call(arcade.url, 'GET players/me', undefined, ann.token)).toMatchObject({ status: 200 });
    },
  };
}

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

sqliteTest('a backup of a damaged database says that it may lack data', async () => {
  const { flipBit, run, file } = await usedArcade();
  flipBit('players_by_age', 4);
  expect(await run('backup', `${file}.backup`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^The backup was written, but .* damaged/),
  });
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
