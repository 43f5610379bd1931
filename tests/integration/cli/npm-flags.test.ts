import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { FLAGS } from '@fairground/server';
import { expect, test } from 'vitest';
import { FAIRGROUND } from '../../support/arcade-process.ts';
import { folderForFile } from '../../support/folder.ts';
import { runCommand } from '../../support/command.ts';

const cwd = folderForFile();

/** Runs `npm start` with no `--`, which is what npm gets from PowerShell. */
function npmStart(...args: string[]) {
  // The bad port makes it exit even if it overlooks the flags.
  const env = { ...process.env, FAIRGROUND_PORT: 'none' };
  writeFileSync(
    join(cwd, 'package.json'),
    JSON.stringify({ scripts: { start: `node "${FAIRGROUND}" serve` } }),
  );
  return promisify(execFile)('npm', ['start', '--silent', ...args], { cwd, env }).catch((error) => error);
}

test.each([[['--join-code=otter']], [['--join-code', 'blue otter']], [['--joincode=otter']]])(
  'the arcade does not start when npm keeps %j for itself',
  async (args) => {
    const { code, stderr } = await npmStart(...args);
    expect(code).toBe(1);
    expect(stderr).toMatch(/^npm kept --join-code for itself.* npm start "--" --join-code \.\.\.\n$/);
  },
);

test('every flag that npm keeps is noticed', async () => {
  const { stderr } = await npmStart(
    ...Object.entries(FLAGS).map(([flag, { value }]) => `--${flag}${value && '=x'}`),
  );
  for (const flag of Object.keys(FLAGS)) expect(stderr).toContain(`--${flag} `);
});

test('half of an unquoted value is refused, and not printed', async () => {
  const { code, stderr } = await runCommand(['serve', '--port', 'none', '--join-code', 'blue', 'otter']);
  expect(code).toBe(1);
  expect(stderr).toMatch(/^error: 'serve' takes flags only\. .*quotes\. See "fairground serve --help"\.\n$/);
});
