import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CHECKOUT, expectPlayable, run, serve, type CommandLine } from './support/programs.ts';

const scratch = mkdtempSync(join(tmpdir(), 'fairground-image-'));
const volume = join(scratch, 'volume');

/** Storage of its own and a chroot, so that it needs no daemon and leaves nothing behind. */
const STORAGE = [
  '--root',
  join(scratch, 'root'),
  '--runroot',
  join(scratch, 'run'),
  '--storage-driver',
  'vfs',
];
const CHROOT = ['--isolation', 'chroot'];

let container = '';
let config: { Entrypoint: string[]; Cmd: string[]; Volumes: object; Healthcheck: { Test: string[] } };

async function buildah(...args: string[]) {
  return (await run(['nice', 'buildah', ...STORAGE, ...args])).stdout.trim();
}

async function makeStandIn() {
  const root = join(scratch, 'stand-in');
  await run(['nice', 'bash', join(CHECKOUT, 'tests/package/stand-in.sh'), root]);
  const base = await buildah('from', 'scratch');
  await buildah('add', base, root, '/');
  const path = 'PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
  await buildah('config', '--env', path, '--env', 'NODE_EXTRA_CA_CERTS=/etc/ssl/host.crt', base);
  await buildah('commit', '--rm', '--format', 'docker', base, 'stand-in');
  return 'localhost/stand-in';
}

function inContainer(settings: Record<string, string>, ...command: string[]): CommandLine {
  const variables = Object.entries(settings).flatMap(([name, value]) => ['--env', `${name}=${value}`]);
  return [
    'buildah',
    ...STORAGE,
    'run',
    ...CHROOT,
    '--volume',
    `${volume}:/data`,
    ...variables,
    container,
    '--',
    ...command,
  ];
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return String(port);
}

beforeAll(async () => {
  const base = process.env.BASE_IMAGE || (await makeStandIn());
  const flags = [...CHROOT, '--format', 'docker', '--build-arg', `BASE_IMAGE=${base}`];
  await buildah('build', ...flags, '--tag', 'fairground', CHECKOUT);
  config = JSON.parse(await buildah('inspect', '--type', 'image', 'fairground')).Docker.config;
  container = await buildah('from', '--pull-never', 'localhost/fairground');
  // A new Docker volume starts as a copy of the image's folder, owner included.
  await run(['cp', '-a', join(await buildah('mount', container), 'data'), volume]);
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test('the image serves a playable game as a plain user, and keeps it on the volume across a restart', async () => {
  const settings = {
    FAIRGROUND_PORT: await freePort(),
    FAIRGROUND_LINE_PORT: '0',
    FAIRGROUND_PUBLIC_URL: '',
    FAIRGROUND_GAMES: '/app/dist/games',
  };
  const start = () => serve(inContainer(settings, ...config.Entrypoint, ...config.Cmd));
  const url = `http://127.0.0.1:${settings.FAIRGROUND_PORT}/`;

  const server = await start();
  const record = await expectPlayable(url, inContainer({}, ...config.Entrypoint));
  const { games } = await (await fetch(`${url}api/v1/games`)).json();
  expect(games.slice(-2)).toMatchObject([{ id: 'breakout' }, { id: 'sea-battle' }]);
  await server.stop();
  await start();
  expect(await (await fetch(record)).json()).toHaveProperty('result');

  const uid = Number((await run(inContainer({}, 'id', '-u'))).stdout);
  expect(uid).toBeGreaterThan(0);
  expect(statSync(volume).uid).toBe(uid);
  expect(config.Volumes).toHaveProperty(['/data']);
});

test('on another port and under a base path, the health check passes only while the server is up', async () => {
  const settings = {
    FAIRGROUND_PORT: await freePort(),
    FAIRGROUND_LINE_PORT: 'off',
    FAIRGROUND_BASE_PATH: '/arcade/',
  };
  const check = () => run(inContainer(settings, ...config.Healthcheck.Test.slice(1)));
  const server = await serve(inContainer(settings, ...config.Entrypoint, ...config.Cmd));
  await check();
  await server.stop();
  await expect(check()).rejects.toThrow('ECONNREFUSED');
});
