import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { RunningCommand, runCommand } from '../../support/command.ts';
import { folderForFile } from '../../support/folder.ts';
import { edit, newGame, pack } from '../../support/games.ts';

const parent = folderForFile();
const read = (...path) => readFileSync(join(...path), 'utf8');

test('tic-tac-toe is at most 60 lines of rules and 40 of view, and the same folder always packs alike', async () => {
  const folder = await newGame(parent, 'noughts');
  expect(read(folder, 'game.ts').trimEnd().split('\n').length).toBeLessThanOrEqual(60);
  expect(read(folder, 'view.tsx').trimEnd().split('\n').length).toBeLessThanOrEqual(40);
  const [here, elsewhere] = [await pack(folder), await pack(await newGame(parent, 'noughts'))];
  expect(elsewhere.bytes).toEqual(here.bytes);
});

test('plain JavaScript works, with a BOM and CRLF, in a folder whose name is no id', async () => {
  const folder = await newGame(parent, 'Zoë’s Game');
  for (const [from, to, loader] of [
    ['game.ts', 'game.js', 'ts'],
    ['view.tsx', 'view.jsx', 'tsx'],
  ] as const) {
    const { code } = transformSync(read(folder, from), { loader, jsx: 'preserve' });
    renameSync(join(folder, from), join(folder, to));
    writeFileSync(join(folder, to), `\ufeff${code.replaceAll('\n', '\r\n')}`);
  }
  expect(read(folder, 'game.js')).toContain('id: "zoe-s-game"');
  expect(await runCommand(['game', 'check', folder])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Zoë s Game passed[^]*An action takes/),
  });
});

test('files in UTF-16 pack as they do in UTF-8, and one in Windows-1252 is refused with its line', async () => {
  const folder = await newGame(parent, 'kort', 'turns', ["'Kort'", "'Höga kort'"]);
  const added = {
    'words.json': '{\n"word": "Höga"}',
    'own.module.css': '.word {\ncontent: "ö" }',
    'artwork.svg': '<svg>\n<text>ö</text></svg>',
  };
  for (const [name, text] of Object.entries(added)) writeFileSync(join(folder, name), text);
  const imports = "import words from './words.json';\nimport own from './own.module.css';\n";
  writeFileSync(
    join(folder, 'view.tsx'),
    `${imports}${read(folder, 'view.tsx')}console.log(words, own.word);`,
  );
  const { bytes } = await pack(folder);
  expect(JSON.parse(gunzipSync(bytes).toString()).view.styles).toContain('.own_word');

  const texts = ['game.ts', 'view.tsx', 'style.css', ...Object.keys(added)].map((name) => [
    name,
    read(folder, name),
  ]);
  const saveWide = (name, text) => writeFileSync(join(folder, name), `\ufeff${text}`, 'utf16le');
  for (const [name, text] of texts) saveWide(name, text);
  expect((await pack(folder)).bytes).toEqual(bytes);

  for (const [name, text] of texts.filter(([, each]) => each.includes('ö'))) {
    writeFileSync(join(folder, name), text, 'latin1');
    const line = text.split('\n').findIndex((each) => each.includes('ö')) + 1;
    expect(await runCommand(['game', 'check', folder])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(`^${name}:${line}: A character.*save it as UTF-8`),
    });
    saveWide(name, text);
  }
  writeFileSync(join(folder, 'style.css'), 'p { color: red }', 'utf16le');
  expect((await runCommand(['game', 'check', folder])).stderr).toMatch(/^style\.css:1: .*save it as UTF-8/);

  renameSync(join(folder, 'game.ts'), join(folder, 'game.ts.txt'));
  expect((await runCommand(['game', 'check', folder])).stderr).toMatch(/no game\.ts .*is game\.ts\.txt/);
}, 60_000);

test('a new game overwrites nothing, and takes no built-in id', async () => {
  const folder = await newGame(parent, 'mine', 'turns', ['Three in a row', 'My own words']);
  expect(await runCommand(['game', 'new', folder])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/is there already/),
  });
  expect(read(folder, 'game.ts')).toContain('My own words');
  expect((await runCommand(['game', 'new', join(parent, 'RPS')])).stderr).toMatch(/built-in game/);
  expect((await runCommand(['game', 'check', parent])).stderr).toMatch(/^There is no game\.ts in /);
});

test('the tutorial works as it is written, with the types that an editor finds', async () => {
  const cwd = join(parent, 'tutorial');
  mkdirSync(cwd);
  const page = readFileSync(new URL('../../../docs/making-a-game.md', import.meta.url), 'utf8');
  const outputs = [];
  let [folder, file] = ['', ''];
  for (const [, prose, kind, code] of page.matchAll(/([^]*?)```(\w+)\n([^]*?)```/g)) {
    file = /`(\w+\.tsx?)`:\s*$/.exec(prose)?.[1] ?? file;
    if (kind === 'ts' || kind === 'tsx') writeFileSync(join(folder, file), code);
    if (kind === 'diff') {
      const without = (sign) => code.replace(new RegExp(`^[${sign}].*\n`, 'gm'), '').replace(/^./gm, '');
      edit(folder, [without('+'), without('-'), file]);
    }
    for (const line of kind === 'sh' ? code.trim().split('\n') : []) {
      const [, ...args] = line.split(' ');
      folder = join(cwd, args[2]);
      const command = new RunningCommand(args[1] === 'dev' ? [...args, '--port', '0'] : args, {}, { cwd });
      if (args[1] !== 'dev') outputs.push(await command.exit());
      else expect((await fetch(await command.sees(/is at (\S+)/))).status).toBe(200);
    }
  }
  expect(outputs.map(({ code, stderr }) => [code, stderr])).toEqual(Array(6).fill([0, '']));
  expect(outputs.map(({ stdout }) => stdout).join()).toMatch(/Pig passed[^]*Stars passed[^]*A tick takes/);
  expect(outputs.map(({ stdout }) => stdout).join()).not.toContain('Note:');

  const tsc = (game) =>
    promisify(execFile)(process.execPath, ['node_modules/typescript/bin/tsc', '-p', join(cwd, game)]);
  await tsc('stars');
  edit(join(cwd, 'pig'), ["type: 'bank' }", "type: 'bonk' }", 'view.tsx']);
  const { stdout } = await tsc('pig').catch((error) => error);
  expect(stdout.trim().split('\n')).toEqual([expect.stringMatching(/view\.tsx.*"bonk"/)]);
}, 180_000);
