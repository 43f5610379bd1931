import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { arcadeForFile, arcadeForTest, getJson } from '../../support/arcades.ts';
import { folderForFile } from '../../support/folder.ts';
import { tcpRelay } from '../../support/tcp-relay.ts';
import { WireClient } from '../../support/wire-client.ts';
import { always, movesOf, onEachLine, recordsIn, startBot } from '../../support/bots.ts';

const { url } = await arcadeForFile();
const home = folderForFile();
const bot = (flags: string[], command: string[]) => startBot(url, home, flags, command);
const heardIn = (stderr: string) => stderr.trim().split('\n');

test('a bot hears start and then each move of the house, and its answers count however they are written', async () => {
  const untidy = String.raw`['\ufeffRock \r\n', '\n  PAPER\n', 'thinking\nscissors\r']`;
  const command = onEachLine(`console.error(line); process.stdout.write(${untidy}[(n - 1) % 3])`);
  const { code, stdout, stderr } = await bot(
    ['--name', 'Åsa', '--throws', '3', '--matches', '2'],
    command,
  ).exit();
  expect(code).toBe(0);
  expect(stdout).toMatch(/Watch at http.*\/rooms\/\w+\n[^]*Match over\..* Final score: Åsa .bot. \d/);
  expect(stdout).toMatch(/printed "thinking", which is not a move.*\n.*standard error/);
  const records = await recordsIn(url, stdout);
  expect(records.map((record) => movesOf(record, 0).join())).toEqual(Array(2).fill('rock,paper,scissors'));
  expect(records[0].seats[0]).toMatchObject({ name: 'Åsa', kind: 'bot' });
  expect(heardIn(stderr)).toEqual(records.flatMap((record) => ['start', ...movesOf(record, 1).slice(0, 2)]));
});

test('a name is one player between runs, in a private file, until the server forgets it', async () => {
  const folder = join(home, 'fairground/bots');
  const play = (name: string) => bot(['--name', name, '--throws', '1'], always('rock')).exit();
  const first = await play('Keeper');
  const file = readdirSync(folder)
    .map((name) => join(folder, name))
    .find((path) => readFileSync(path, 'utf8').includes('Keeper'));
  const saved = () => JSON.parse(readFileSync(file, 'utf8')).token;
  async function matchesOfSaved() {
    const { player } = await getJson(`${url}api/v1/players/me`, {
      headers: { authorization: `Bearer ${saved()}` },
    });
    return (await getJson(`${url}api/v1/players/${player.id}/matches`)).matches.length;
  }
  expect([statSync(file).mode & 0o777, statSync(folder).mode & 0o777]).toEqual([0o600, 0o700]);
  expect(first.stdout).not.toContain(saved());
  await play(' keeper ');
  expect(await matchesOfSaved()).toBe(2);

  writeFileSync(file, '{"token": "forgotten"}');
  expect((await play('Keeper')).stdout).toContain('no longer knows');
  expect(await matchesOfSaved()).toBe(1);
});

test('the same command twice is two players, who find each other by quick match and play again', async () => {
  const flags = ['--name', 'Twin', '--quick-match', '--throws', '20', '--matches', '2'];
  const ends = await Promise.all([bot(flags, always('rock')).exit(), bot(flags, always('paper')).exit()]);
  for (const { code, stdout } of ends) {
    expect(code).toBe(0);
    const records = await recordsIn(url, stdout);
    expect(records.map(({ result }) => result.scores.toSorted().join())).toEqual(['0,20', '0,20']);
    expect(records[0].seats.map(({ name }) => name).sort()).toEqual(['Twin', 'Twin 2']);
  }
});

test('a duel by invite link goes on through lost answers and a killed server, with each throw counted once', async () => {
  const arcade = await arcadeForTest();
  const relay = await tcpRelay(arcade.port);
  // It holds its 10th and 20th answers back until it is signalled.
  const cycler = onEachLine(
    `const say = () => console.log(['rock', 'paper', 'scissors'][(n - 1) % 3]);
     if (n % 10 || n > 20) say(); else { process.once('SIGUSR2', say); console.error('held', n, process.pid); }`,
  );
  const host = startBot(
    relay.url,
    home,
    ['--name', 'Host', '--opponent', 'player', '--throws', '30'],
    cycler,
  );
  const invite = (await host.sees(/--room: (\S+)/)).replace(relay.url, arcade.url);
  const guest = startBot(
    url,
    home,
    ['--name', 'Guest', '--room', invite],
    onEachLine(`console.error(line); console.log('rock')`),
  );
  async function release(count: number, meanwhile: () => unknown) {
    await expect.poll(() => host.stderr).toContain(`held ${count} `);
    await meanwhile();
    process.kill(Number(/(\d+)\n$/.exec(host.stderr)[1]), 'SIGUSR2');
  }

  await release(10, () => (relay.losesAnswers = true));
  await expect.poll(() => heardIn(guest.stderr)).toHaveLength(11);
  relay.losesAnswers = false;
  relay.cut();
  await release(20, () => arcade.kill());
  await arcade.restart();

  const [hostEnd, guestEnd] = await Promise.all([host.exit(), guest.exit()]);
  expect([hostEnd.code, guestEnd.code]).toEqual([0, 0]);
  expect(hostEnd.stdout).toContain('Connected again.');
  const [record] = await recordsIn(arcade.url, hostEnd.stdout);
  const cycle = Array(10).fill(['rock', 'paper', 'scissors']).flat();
  expect(movesOf(record, 0)).toEqual(cycle);
  expect(movesOf(record, 1)).toHaveLength(30);
  expect(heardIn(guestEnd.stderr)).toEqual(['start', ...cycle.slice(0, -1)]);
});

test('Ctrl-C leaves the match, and ends a stubborn bot and what it started', async () => {
  const ann = await WireClient.player(url, 'Ann');
  const { roomId } = await ann.ask('room:create', { game: 'rps', options: { opponent: 'player' } });
  const stubborn = `process.on('SIGTERM', () => {}); setInterval(() => {}, 1000);
    require('child_process').spawn('sleep', ['600'], { stdio: ['ignore', 'ignore', 'inherit'] })`;
  const running = bot(['--room', roomId.toUpperCase()], onEachLine(`console.log('rock')`, stubborn));
  await expect.poll(() => ann.snapshot.view.thrown).toEqual([false, true]);
  running.child.kill('SIGINT');
  // Both hold the runner's standard error, so this resolves only once they have ended.
  expect(await running.exit()).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringContaining('Ann wins'),
  });
  await expect.poll(() => ann.snapshot.result).toMatchObject({ reason: 'left', winner: 0 });
});

test('a JSON bot answers with actions, and may save its work when its input ends', async () => {
  const saved = join(home, 'saved');
  const guesser = onEachLine(
    `const { seat, seats, view } = JSON.parse(line);
     if (n === 1) console.error(seats[seat].name, /^[ -~]+$/.test(line));
     console.log(JSON.stringify(n < 4 ? { type: 'guess', number: n } : { type: 'exit' }))`,
    `process.on('exit', () => require('fs').writeFileSync('saved', ''))`,
  );
  const { code, stdout, stderr } = await bot(['--game', 'Vending', '--name', 'Zoë 猫'], guesser).exit();
  expect({ code, stderr }).toEqual({ code: 0, stderr: 'Zoë 猫 true\n' });
  const [{ log }] = await recordsIn(url, stdout);
  expect(log.flatMap(({ action }) => action?.number ?? [])).toEqual([1, 2, 3]);
  expect(existsSync(saved)).toBe(true);
});

test('a slow pilot is sent the newest snapshot, never a queue', async () => {
  const slow = onEachLine(
    `const { view, stage } = JSON.parse(line); console.error(view.tick, stage.streakGoals);
     if (n === 1) process.once('SIGUSR2', () => console.log('["LEFT"]')), console.error(process.pid)`,
  );
  const running = bot(['--game', 'disks', '--option', 'mode=classic'], slow);
  const watcher = await WireClient.connect(url);
  await watcher.ask('room:watch', { roomId: await running.sees(/rooms\/(\w+)/) });
  await expect.poll(() => heardIn(running.stderr)).toHaveLength(2);
  const [first, pid] = heardIn(running.stderr).map((line) => parseInt(line));
  await expect.poll(() => watcher.snapshot.view.tick).toBeGreaterThan(first + 45);
  process.kill(pid, 'SIGUSR2');
  await expect.poll(() => watcher.snapshot.view.entities.find(({ kind }) => kind === 'ship').pushX).toBe(-1);
  await expect.poll(() => heardIn(running.stderr)).toHaveLength(3);
  const [tick, streakGoals] = heardIn(running.stderr)[2].split(' ').map(Number);
  expect(tick).toBeGreaterThan(first + 6);
  expect(streakGoals).toBe(0);
});

test('a bot that crashes in a match leaves it, after its own stack trace', async () => {
  const { code, stdout, stderr } = await bot(
    [],
    onEachLine(`if (n > 2) null.oops; console.log('rock')`),
  ).exit();
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /TypeError[^]*\nYour bot crashed with exit code 1 after 2 answers\. It was last sent "\w+"/,
  );
  expect(movesOf((await recordsIn(url, stdout))[0], 0)).toEqual(['rock', 'rock']);
});

test.each([
  [[], [], /^Name your bot after --/],
  [['--game', 'disks', '--option', 'seats=9'], ['x'], /^Those are not options of disks: seats/],
  [['--room', 'gone'], ['x', '--join-code=secret'], /^--join-code comes after --.*\nThere is no such room/],
  [['--game', 'disks'], ['no-such-command'], /^There is no command called/],
])('%j -- %j takes no seat, and says why', async (flags, command, message) => {
  const { code, stdout, stderr } = await bot(flags, command).exit();
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(message) });
  expect(stdout).not.toContain('Watch at');
});
