import { spawnSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { satisfies, subset } from 'semver';
import { expect, test } from 'vitest';
import lock from '../../../package-lock.json';
import { engines } from '../../../package.json';
import { folderForFile } from '../../support/folder.ts';

// A project with nothing to install.
const cwd = folderForFile();
for (const file of ['package.json', 'scripts/setup.js']) cpSync(file, join(cwd, file));
writeFileSync(join(cwd, 'package-lock.json'), JSON.stringify({ packages: {} }));

test.each([
  '18.20.0',
  '20.18.3',
  '20.19.0',
  '21.7.0',
  '22.0.0',
  '22.11.0',
  '22.12.0',
  '23.11.0',
  '24.0.0',
  '100.0.0',
])(
  'npm start goes on under Node.js %s only if engines allows it, and otherwise says in one line what to do',
  (version) => {
    const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '${version}' })`;
    const { status, stderr } = spawnSync(process.execPath, ['--import', pretend, 'scripts/setup.js'], {
      cwd,
      encoding: 'utf8',
    });
    expect({ status, stderr }).toEqual(
      satisfies(version, engines.node)
        ? { status: 0, stderr: '' }
        : {
            status: 1,
            stderr: expect.stringMatching(/^Fairground does not run on .* Install Node\.js .*\n$/),
          },
    );
  },
);

test('no library that is shipped, and no tool that builds it, needs a newer Node.js than Fairground does', () => {
  const isBuildTool = /node_modules\/(vite|rolldown|esbuild|lightningcss|typescript|@vitejs\/[^/]+)$/;
  const tooNew = Object.entries(lock.packages)
    .filter(([folder, { dev }]) => !dev || isBuildTool.test(folder))
    .filter(([, library]) => !subset(engines.node, library.engines?.node ?? '*'))
    .map(([folder, library]) => `${folder} needs ${library.engines.node}`);
  expect(tooNew).toEqual([]);
});
