import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sceneSchema } from '@fairground/games/asteroids/scene/index.ts';
import { expect, onTestFinished, test } from 'vitest';
import { arcadeForTest } from '../../support/arcades.ts';
import { folderForFile } from '../../support/folder.ts';
import { runCommand } from '../../support/command.ts';
import { files } from '../../../apps/cli/src/games/files.ts';
import { freshPath } from '../../../packages/games/asteroids/text/files.ts';

const folder = folderForFile();
const file = (name: string) => join(folder, name);
const read = (name: string) => readFileSync(file(name), 'utf8');

const SCENE = {
  author: 'Åsa <b>',
  score: 1000,
  lives: 3,
  ship: { x: 120, y: 400, color: 'red' },
  aliens: [{ x: 700, y: 100, color: 'green' }],
  asteroids: [{ x: 40, y: 728, size: 40 }],
};

test('the dialog states each range, asks again until the answer fits, and then writes the scene', async () => {
  const answers = [' ', 'Åsa <b>', '25', '1', '9', '40', '39', '40', '728', '1,000', 'three', '3'];
  answers.push(' 120 ', '400', 'mauve', 'RED', '0', '1', '700', '', '100', '3');
  const { code, stdout } = await runCommand(['scene', '--out', file('asked.json')], answers.join('\r\n'));
  expect(code).toBe(0);
  expect(JSON.parse(read('asked.json'))).toEqual(SCENE);
  expect(stdout).toContain(
    'Asteroid 1 x (40 to 984): 39\nAsteroid 1 x must be a whole number from 40 to 984.\nAsteroid 1 x (40 to 984): 40\n',
  );
  expect(stdout).toContain('Number of asteroids must be a whole number from 0 to 24.');
  expect(stdout).toContain('Ship colour must be one of: 1 red, 2 blue, 3 green,');
});

test.each(['Ann\n2\n30\n', 'Ann\nq\n'])(
  'the answers %j end it cleanly, with nothing written',
  async (input) => {
    const { code, stdout, stderr } = await runCommand(['scene', '--out', file('unfinished.svg')], input);
    expect([code, stderr, existsSync(file('unfinished.svg'))]).toEqual([0, '', false]);
    expect(stdout).toContain('nothing was written');
  },
);

test('a file as editors save it gives the same picture as a clean one', async () => {
  writeFileSync(file('clean.json'), JSON.stringify(SCENE));
  const messy = JSON.stringify(SCENE, null, 2)
    .replace(/: (\d+)/g, ': "$1"')
    .replace('red', 'Red');
  writeFileSync(file('messy.json'), `\ufeff${messy.replaceAll('\n', '\r\n')}`, 'utf16le');
  for (const name of ['clean', 'messy']) {
    await runCommand(['scene', '--from', file(`${name}.json`), '--out', file(`${name}.SVG`)]);
  }
  expect(read('messy.SVG')).toBe(read('clean.SVG'));
  expect(read('clean.SVG')).toContain(`© ${new Date().getFullYear()} Åsa &lt;b&gt;</text>`);
});

test.each([
  [['--out', file('a.png')], 'ends in .svg or .json'],
  [['--out', file('missing/a.svg')], 'Cannot write'],
  [['--from', file('missing.json'), '--out', file('a.svg')], 'no such file'],
  [['--from', file('bad.json'), '--out', file('a.svg')], 'ship.x: must be a whole number from 20 to 1004'],
  [['--from', file('bad.json'), '--random'], 'cannot be used with'],
])('%j fails with one line, before any question', async (flags, message) => {
  writeFileSync(file('bad.json'), JSON.stringify({ ...SCENE, ship: { ...SCENE.ship, x: 1020 } }));
  const { code, stdout, stderr } = await runCommand(['scene', ...flags]);
  expect([code, stdout, stderr.split('\n').length]).toEqual([1, '', 2]);
  expect(stderr).toContain(message);
});

test('with no --out, an earlier picture is never replaced', () => {
  const before = process.cwd();
  onTestFinished(() => process.chdir(before));
  process.chdir(folder);
  writeFileSync(freshPath(files), '');
  expect([existsSync('scene.svg'), freshPath(files)]).toEqual([true, 'scene-2.svg']);
});

test('--server stores a random scene and prints its link, and a server that is down still leaves the file', async () => {
  const arcade = await arcadeForTest();
  const run = (out: string) => runCommand(['scene', '--random', '--server', arcade.url, '--out', file(out)]);
  const id = /at \S+\/scenes\/(\w+)\n/.exec((await run('random.json')).stdout)?.[1];
  const stored = await (await fetch(`${arcade.url}api/v1/scenes/${id}`)).json();
  expect(stored.scene).toEqual(sceneSchema.parse(JSON.parse(read('random.json'))));

  await arcade.kill();
  expect(await run('kept.svg')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No arcade answers'),
  });
  expect(read('kept.svg')).toContain('<svg');
});
