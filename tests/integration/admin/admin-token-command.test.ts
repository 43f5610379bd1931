import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call } from '../../support/admin.ts';
import { arcadeForTest } from '../../support/arcades.ts';
import { runCommand } from '../../support/command.ts';

test("it prints a running server's token, which is in no log and needs no join code", async () => {
  const arcade = await arcadeForTest('--join-code', 'otter');
  const [found, lost] = await Promise.all([
    runCommand(['admin-token'], '', { FAIRGROUND_DATA_DIR: arcade.dataDir }),
    runCommand(['admin-token', '--data-dir', join(arcade.dataDir, 'elsewhere')]),
  ]);
  const token = found.stdout.trim();
  for (const route of ['GET admin/health', 'GET leaderboards/rps'])
    expect((await call(arcade.url, route, undefined, token)).status).toBe(200);
  expect(arcade.output).toContain('fairground admin-token');
  expect(arcade.output).not.toContain(token);
  expect(lost).toMatchObject({ code: 1, stderr: expect.stringContaining('--data-dir') });
});
