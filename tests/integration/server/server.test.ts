import Database from 'libsql';
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FAIRGROUND } from '../../support/arcade-process.ts';
import { arcadeForTest, getJson } from '../../support/arcades.ts';
import { WireClient } from '../../support/wire-client.ts';

function failureOf(flags: string[], env = {}) {
  return new Promise((resolve) => {
    const args = [FAIRGROUND, 'serve', '--port', '0', '--line-port', '0', ...flags];
    execFile(process.execPath, args, { env, timeout: 30_000 }, (error, stdout, stderr) =>
      resolve([error?.code, stdout + stderr]),
    );
  });
}

test('after kill -9 in the middle of play, every acknowledged throw is there, once', async () => {
  const arcade = await arcadeForTest();
  const players = await Promise.all(
    ['Ann', 'Bob', 'Cy', 'Di'].map(async (name) => {
      const client = await WireClient.player(arcade.url, name);
      const { roomId } = await client.ask('room:create', { game: 'rps' });
      return { client, roomId, acks: [] };
    }),
  );
  const keepThrowing = async ({ client, roomId, acks }) => {
    while (acks.length < 900) acks.push(await client.throw(roomId, 'rock', `id-${acks.length}`));
  };
  for (const player of players) void keepThrowing(player);
  await expect.poll(() => players.every(({ acks }) => acks.length >= 20), { interval: 5 }).toBe(true);
  await arcade.kill('SIGKILL');
  await arcade.restart();

  for (const { client, roomId, acks } of players) {
    const back = await WireClient.connect(arcade.url, { token: client.token });
    await back.ask('room:join', { roomId });
    expect(back.snapshot).toMatchObject({ epoch: 2, phase: 'playing', matchId: client.snapshot.matchId });
    expect(back.snapshot.view.rounds - acks.length).toBeOneOf([0, 1]);
    expect(await back.throw(roomId, 'paper', `id-${acks.length - 1}`)).toEqual(acks.at(-1));
    await back.throw(roomId, 'rock', `id-${acks.length}`);
    expect(back.snapshot.view.rounds).toBe(acks.length + 1);
  }
});

test.each([
  ['SIGKILL', null],
  ['SIGTERM', 0],
])(
  'after %s, the pending commitment still opens and a pending duel throw still stands',
  async (signal, exitCode) => {
    const arcade = await arcadeForTest();
    const [ann, bob] = await Promise.all(['Ann', 'Bob'].map((name) => WireClient.player(arcade.url, name)));
    const duel = (await ann.ask('room:create', { game: 'rps', options: { opponent: 'player' } })).roomId;
    await bob.ask('room:join', { roomId: duel });
    await bob.throw(duel, 'scissors');
    const solo = (await ann.ask('room:create', { game: 'rps', options: { opponent: 'expert' } })).roomId;
    await ann.throw(solo, 'rock');
    const { commitment } = ann.snapshot.view;
    expect(await arcade.kill(signal)).toBe(exitCode);
    await arcade.restart();
    expect((await getJson(`${arcade.url}api/v1/rooms`)).rooms).toMatchObject([
      { phase: 'paused' },
      { phase: 'paused' },
    ]);

    const back = await WireClient.connect(arcade.url, { token: ann.token });
    await back.throw(solo, 'rock');
    const { moves, salt } = back.snapshot.view.last;
    expect(createHash('sha256').update(`${moves[1]}:${salt}`).digest('hex')).toBe(commitment);
    await back.throw(duel, 'rock');
    expect(back.snapshot.view.last).toMatchObject({ moves: ['rock', 'scissors'], winner: 0 });
  },
);

test('what stops a start is one line that says what to do', async () => {
  const running = await arcadeForTest();
  const folder = (name, contents) => {
    const path = join(running.dataDir, name);
    mkdirSync(path);
    contents?.(join(path, 'fairground.db'));
    return ['--data-dir', path];
  };
  const fromTheFuture = (file) =>
    new Database(file).exec(
      "create table kysely_migration (name, timestamp); insert into kysely_migration values ('9999', '')",
    );
  const cases = [
    [[...folder('a'), '--port', `${running.port}`], /^Port \d+ is in use\..* --port\.\n$/],
    [[...folder('b'), '--line-port', `${running.linePort}`], /^Port \d+ is in use\..* --line-port.*\n$/],
    [['--data-dir', running.dataDir], /^Another server is using the data folder .* --data-dir\.\n$/],
    [
      ['--data-dir', join(running.dataDir, 'fairground.db', 'x')],
      /^Cannot write to the data folder .* --data-dir\.\n$/,
    ],
    [
      folder('c', (file) => writeFileSync(file, 'not a database'.repeat(99))),
      /^The database in .* is damaged\..*\n$/,
    ],
    [folder('d', fromTheFuture), /^The data in .* is from a newer Fairground\..*\n$/],
    [
      folder('e'),
      /^SQLite's library, libsql, cannot be loaded on .*addon.*\n$/,
      { NODE_OPTIONS: '--no-addons' },
    ],
    [
      ['--database-url', 'postgres://127.0.0.1:1/a?sslrootcert=missing.pem'],
      /^Cannot use the options .*missing\.pem.*\n$/,
    ],
    [['--port', 'eighty'], /^--port cannot be "eighty"\. It takes a number from 0 to 65535\.\n$/],
    [['--prot', '80'], /^.*unknown option '--prot'.*\n$/],
    [[], /^FAIRGROUND_TIME_ZONE cannot be "Nowhere"\..*\n$/, { FAIRGROUND_TIME_ZONE: 'Nowhere' }],
  ];
  for (const [flags, line, env] of cases)
    expect(await failureOf(flags, env)).toEqual([1, expect.stringMatching(line)]);
  expect(await getJson(`${running.url}readyz`)).toEqual({ status: 'ok' });
});
