import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CHECKOUT, expectPlayable, run, serve } from './support/programs.ts';
import { expectSdk } from './support/sdk.ts';

const FREE_PORTS = ['--port', '0', '--line-port', 'off'];
const USE_CACHE = { npm_config_prefer_offline: 'true', npm_config_audit: 'false' };

const scratch = mkdtempSync(join(tmpdir(), 'fairground-package-'));
/** What a clone would hold if everything in the checkout were committed. */
const clone = join(scratch, 'clone');

beforeAll(async () => {
  const listed = await run(['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: CHECKOUT,
  });
  for (const file of listed.stdout.split('\0')) {
    if (file && existsSync(join(CHECKOUT, file))) cpSync(join(CHECKOUT, file), join(clone, file));
  }
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.org', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '--message', 'Copy']]) {
    await run(['git', ...args], { cwd: clone });
  }
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function expectInstallable(folder: string, source: string) {
  const cwd = join(scratch, folder);
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{}');
  await run(['npm', 'install', source], { cwd, env: USE_CACHE });
  const fairground = join(cwd, 'node_modules/.bin/fairground');
  for (const step of ['new', 'pack']) await run([fairground, 'game', step, 'noughts'], { cwd });
  await run([process.execPath, join(CHECKOUT, 'node_modules/typescript/bin/tsc'), '-p', 'noughts'], { cwd });
  const { url } = await serve([fairground, 'serve', ...FREE_PORTS, '--games', '.'], { cwd });
  await expectPlayable(url, [fairground]);
  expect((await (await fetch(`${url}api/v1/games`)).json()).games.at(-1)).toMatchObject({ id: 'noughts' });
  return { cwd, url, fairground };
}

test('npm start installs, builds and serves a fresh clone, and later redoes only what is stale', async () => {
  async function start() {
    const env = { ...USE_CACHE, NODE_ENV: 'production' };
    const server = await serve(['npm', 'start', '--', ...FREE_PORTS], { cwd: clone, env });
    return { ...server, steps: server.output.match(/^(Installing|Building)/gm) ?? [] };
  }

  const first = await start();
  expect(first.steps).toEqual(['Installing', 'Building']);
  expect(first.output).not.toContain('Writing types');
  await expectPlayable(first.url, [process.execPath, join(clone, 'dist/fairground.js')]);
  await first.stop();

  const second = await start();
  expect(second.steps).toEqual([]);
  await second.stop();

  utimesSync(join(clone, 'apps/cli/src/main.ts'), new Date(), new Date());
  const third = await start();
  expect(third.steps).toEqual(['Building']);
  await third.stop();

  // This is what an install under Node.js 22.11 leaves behind.
  for (const name of readdirSync(join(clone, 'node_modules/@rolldown'))) {
    if (name.startsWith('binding-')) rmSync(join(clone, 'node_modules/@rolldown', name), { recursive: true });
  }
  expect((await start()).steps).toEqual(['Installing']);
});

test('the tarball from npm pack installs elsewhere, serves a playable game, and has the SDK and the bot runner', async () => {
  rmSync(join(clone, 'dist'), { recursive: true, force: true });
  const { stdout } = await run(['npm', 'pack', '--silent'], { cwd: clone, env: USE_CACHE });
  const { cwd, url, fairground } = await expectInstallable('from-tarball', join(clone, stdout.trim()));
  await expectSdk(cwd, url);
  const example = 'node_modules/fairground/examples/rps/bot.ts';
  const bot = await run([fairground, 'bot', '--server', url, '--', example], {
    cwd,
    env: { XDG_CONFIG_HOME: cwd },
  });
  expect(bot.stdout).toContain('Final score: bot.ts');
});

test('a git URL installs elsewhere and serves a playable game', async () => {
  await expectInstallable('from-git', `git+${pathToFileURL(clone).href}`);
});

test('the files that .dockerignore lets into an image are enough to build from', async () => {
  const cwd = join(scratch, 'image');
  for (const path of readFileSync(join(clone, '.dockerignore'), 'utf8').match(/(?<=^!)\S+/gm))
    cpSync(join(clone, path), join(cwd, path), { recursive: true, verbatimSymlinks: true });
  await run(['npm', 'ci', '--ignore-scripts', '--include=dev'], { cwd, env: USE_CACHE });
  await run(['npm', 'run', 'build'], { cwd });
  expect(readdirSync(join(cwd, 'dist/games'))).toEqual(['breakout.fgame', 'sea-battle.fgame']);
});
