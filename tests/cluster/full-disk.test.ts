import { Api, Connection } from '@fairground/sdk';
import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { FAIRGROUND } from '../support/arcade-process.ts';
import { getJson } from '../support/arcades.ts';
import { Daemon } from '../support/daemon.ts';
import { readMetrics } from '../support/metrics.ts';
import { refusal, signUp, WireClient } from '../support/wire-client.ts';

const MEGABYTES = 8;

/** A small tmpfs. Where mounting is not allowed, a limit on the size of the server's files stands in for it. */
function smallDisk() {
  const folder = mkdtempSync(join(tmpdir(), 'fairground-disk-'));
  const mounted =
    spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${MEGABYTES}m`, 'tmpfs', folder]).status === 0;
  onTestFinished(() => {
    if (mounted) execFileSync('umount', [folder]);
    rmSync(folder, { recursive: true });
  });
  const filler = join(folder, 'filler');
  const limit = (pid: number, bytes: string) =>
    execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
  return {
    folder,
    fill(pid: number) {
      if (mounted) expect(() => writeFileSync(filler, Buffer.alloc(MEGABYTES * 2 ** 20))).toThrow('ENOSPC');
      else limit(pid, '1');
    },
    free: (pid: number) => (mounted ? rmSync(filler) : limit(pid, 'unlimited')),
  };
}

test('on a full disk, which holds the log too, actions are refused clearly, and play resumes when there is room', async () => {
  const disk = smallDisk();
  const log = join(disk.folder, 'log');
  const serve = [
    FAIRGROUND,
    'serve',
    '--port',
    '0',
    '--line-port',
    'off',
    '--log-level',
    'debug',
    '--no-rate-limit',
  ];
  const args = [
    '-c',
    'exec "$@" 2>>"$0"',
    log,
    process.execPath,
    ...serve,
    '--data-dir',
    join(disk.folder, 'data'),
  ];
  const server = new Daemon('sh', args, /Ctrl-C/);
  onTestFinished(() => server.stop('SIGKILL'));
  await server.start();
  const url = /is open at (\S+)/.exec(server.output)?.[1];
  const statusOf = async (path) => (await fetch(url + path)).status;

  const ann = await WireClient.player(url, 'Ann');
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  const pilot = new Connection({ url, token: (await new Api(url).createPlayer('Pilot')).value.token });
  onTestFinished(() => pilot.close());
  const { room: flight } = await pilot.create('dragon');
  await flight.until(({ phase }) => phase === 'playing');
  expect(await statusOf('readyz')).toBe(200);

  disk.fill(server.pid);
  expect(await statusOf('readyz')).toBe(503);
  let acked = 0;
  let reply;
  while ((reply = await ann.throw(roomId, 'rock', `id-${acked}`)).ok) acked++;
  expect(reply).toMatchObject(refusal('storage_unavailable'));
  expect(ann.snapshot).toMatchObject({ phase: 'paused', pausedBy: 'storage', view: { rounds: acked } });
  await flight.until(({ pausedBy }) => pausedBy === 'storage');
  await expect.poll(() => signUp(url, 'Bob')).toMatchObject({ error: { code: 'storage_unavailable' } });
  // Each of these is logged, which is more than the log's last block has room for.
  for (let count = 0; count < 20; count++) expect(await statusOf('readyz')).toBe(503);
  expect([await statusOf('healthz'), await statusOf('api/v1/leaderboards/rps')]).toEqual([200, 200]);
  expect((await readMetrics(url)).values.fairground_commit_failures_total).toBeGreaterThan(0);

  disk.free(server.pid);
  await expect.poll(() => ann.throw(roomId, 'rock', `id-${acked}`)).toMatchObject({ ok: true });
  expect(ann.snapshot).toMatchObject({ phase: 'playing', view: { rounds: acked + 1 } });
  await flight.until(({ phase }) => phase === 'playing');
  await expect.poll(() => statusOf('readyz')).toBe(200);
  await Promise.all([ann.ask('room:leave', { roomId }), flight.leave()]);
  for (const { matchId } of [ann.snapshot, flight.snapshot])
    expect(verifyRecord(await getJson(`${url}api/v1/matches/${matchId}`), GAMES)).toMatchObject({
      holds: true,
    });
  await expect.poll(() => readFileSync(log, 'utf8')).toContain('"route":"/api/v1/matches/:id"');
});
