import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ADMIN_TOKEN, call } from '../../support/admin.ts';
import { ArcadeProcess } from '../../support/arcade-process.ts';
import { arcadeForTest } from '../../support/arcades.ts';
import { runCommand } from '../../support/command.ts';
import { folderForFile } from '../../support/folder.ts';
import { AS_HOST, coded, newGroup, signIn } from '../../support/school.ts';

const root = folderForFile();

async function backUpNow(url: string) {
  const status = () => call(url, 'GET admin/backups');
  await expect.poll(status).toMatchObject({ running: false });
  await call(url, 'POST admin/backups');
  await expect.poll(status).toMatchObject({ running: false });
  return status();
}

test('a backup is made unasked, old ones are rotated, and a download restores logins, groups and settings', async () => {
  const folder = join(root, 'daily');
  mkdirSync(folder);
  for (let day = 10; day < 30; day++)
    writeFileSync(join(folder, `fairground-daily-202001${day}T120000Z.backup`), '');
  writeFileSync(join(folder, 'my own.backup'), '');
  const { url } = await arcadeForTest(...AS_HOST, '--backup-dir', folder);
  const { id, cards } = await newGroup(url, '7B', ['Ann A']);
  await call(url, 'PATCH admin/settings', { name: 'Hill School' });
  await expect.poll(() => readdirSync(folder).length).toBeLessThan(15);
  expect(readdirSync(folder)).toContain('my own.backup');

  const [{ name, bytes }] = (await backUpNow(url)).backups;
  expect(statSync(join(folder, name)).mode & 0o777).toBe(0o600);
  expect(await call(url, 'GET admin/backups/my%20own.backup')).toMatchObject(coded('not_found'));
  const response = await fetch(`${url}api/v1/admin/backups/${name}`, {
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
  });
  const file = Buffer.from(await response.arrayBuffer());
  expect(file).toHaveLength(bytes);

  const target = ['--data-dir', join(root, 'restored')];
  expect(await runCommand(['restore', '-', ...target], file)).toMatchObject({ code: 0 });
  const restored = await ArcadeProcess.start(...AS_HOST, ...target);
  onTestFinished(() => restored.dispose());
  expect(await signIn(restored.url, cards[0])).toMatchObject({ status: 201 });
  expect(await call(restored.url, `GET groups/${id}`)).toMatchObject({ members: [{ realName: 'Ann A' }] });
  expect(await call(restored.url, 'GET server')).toMatchObject({ name: 'Hill School' });
});

test('a backup that fails says why, after a restart too, until one succeeds', async () => {
  const folder = join(root, 'blocked');
  writeFileSync(folder, 'a file in the way');
  const arcade = await arcadeForTest(...AS_HOST, '--backup-dir', folder);
  const failed = { backups: [], failure: { reason: expect.stringContaining(`Cannot write to ${folder}`) } };
  expect(await backUpNow(arcade.url)).toMatchObject(failed);
  await arcade.kill();
  await arcade.restart();
  expect(await call(arcade.url, 'GET admin/backups')).toMatchObject(failed);
  rmSync(folder);
  expect(await backUpNow(arcade.url)).toMatchObject({ failure: null });
});
