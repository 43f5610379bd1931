import { Api } from '@fairground/sdk';
import { commitmentTo } from '@fairground/games/rps/commitment.ts';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ArcadeProcess } from '../../support/arcade-process.ts';
import { tcpRelay } from '../../support/tcp-relay.ts';
import { WireClient } from '../../support/wire-client.ts';
import { runCommand, RunningCommand } from '../../support/command.ts';

let arcade: ArcadeProcess;
beforeAll(async () => void (arcade = await ArcadeProcess.start()));
afterAll(() => arcade.dispose());

const play = (input: string | Buffer, ...flags: string[]) =>
  runCommand(['rps', '--server', arcade.url, ...flags], input);
const start = (...flags: string[]) => new RunningCommand(['rps', '--server', arcade.url, ...flags]);
const throwsIn = (output: string) =>
  [...output.matchAll(/Round \d+: \S+ throws (\w+)/g)].map(([, move]) => move);

test('piped moves are played in order, each against a commitment shown before it', async () => {
  const { code, stdout, stderr } = await play('Ann\nrock\npaper\n');
  expect([code, stderr]).toEqual([0, '']);
  expect(throwsIn(stdout)).toEqual(['ROCK', 'PAPER']);

  const rounds = [
    ...stdout.matchAll(/next move: (\w+)\nYour move: .*\nRound .*\n.*Checked: .*"(\w+):(\w+)"/g),
  ];
  expect(rounds).toHaveLength(2);
  for (const [, commitment, move, salt] of rounds) expect(commitmentTo(move, salt)).toBe(commitment);
  expect(stdout).toContain('Commitments that held: 2 of 2.');

  const record = await (await fetch(/Record: (\S+)/.exec(stdout)[1])).json();
  const [won, lost] = record.result.scores;
  expect(stdout).toContain(`You won ${won}, lost ${lost} and drew ${2 - won - lost}.`);
  expect(stdout.split('You win.').length - 1).toBe(won);
});

test('it says that the arcade is busy, waits, and loses no move', async () => {
  const relay = await tcpRelay(arcade.port);
  relay.fullFor = /^POST \/api\/v1\/players/;
  const client = new RunningCommand(['rps', '--server', relay.url]);
  client.type('Ann', 'rock');
  await client.sees(/The arcade is busy. Waiting for room/);
  relay.fullFor = undefined;
  await client.sees(/Round 1: Ann throws ROCK/);
});

test('junk, blank lines, capitals, first letters, CRLF and UTF-16 lose no move', async () => {
  const lines = [
    '',
    'x'.repeat(41),
    ' Åsa ',
    ' ROCK ',
    '',
    'lizard',
    'y'.repeat(5000),
    'P',
    's',
    'Quit',
    'rock',
  ];
  const { code, stdout } = await play(Buffer.from(`\ufeff${lines.join('\r\n')}`, 'utf16le'));
  expect(code).toBe(0);
  expect(throwsIn(stdout)).toEqual(['ROCK', 'PAPER', 'SCISSORS']);
  for (const text of [
    'must not be blank',
    'up to 40',
    'Åsa throws',
    '"lizard" is not a move',
    'up to 1024',
  ]) {
    expect(stdout).toContain(text);
  }
});

test('what is typed never reaches the terminal as a control', async () => {
  const { stdout } = await play('A\x1b[2Jn\u202en\n\x1b]0;title\x07\x9b\nrock\n');
  expect(throwsIn(stdout)).toEqual(['ROCK']);
  expect(stdout).not.toMatch(/(?!\n)\p{Cc}|\u202e/u);
});

test('with the count-in, the third press is the throw', async () => {
  const { stdout } = await play('r\nr\np\ns\n', '--name', 'Ann', '--count-in');
  expect(stdout).toMatch(/Ann: ONE \.\.\..*Ann: TWO \.\.\..*Round 1: Ann throws PAPER.*Ann: ONE/s);
  expect(throwsIn(stdout)).toEqual(['PAPER']);
});

test('the expert names the habits that it found', async () => {
  const { stdout } = await play(`Ann\n${'rock\n'.repeat(40)}`, '--opponent', 'Expert');
  expect(stdout).toMatch(/Habits that the expert found:\n.*\n +\w+ +#{20} (39|40)\n/);
});

test.each([
  ['before a name', '', []],
  ['while waiting for an opponent', 'Ann\n', ['--opponent', 'player']],
])('the end of input %s is a clean end', async (_, input, flags) => {
  expect(await play(input, ...flags)).toMatchObject({ code: 0, stderr: '' });
});

test('a name in Windows-1252 is refused with advice, and asked for again', async () => {
  const { stdout } = await play(Buffer.from('Åsa\r\nAnn\r\nrock\r\n', 'latin1'));
  expect(stdout).toMatch(/Save or send it as UTF-8\.\nYour name: Ann\n.*Ann throws ROCK/s);
});

test('a line that never ends gets an error, and the match still ends', async () => {
  const { code, stdout, stderr } = await play(`Ann\nrock\n${'x'.repeat(3_000_000)}`);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^The input has no line end.*\n$/)]);
  expect(stdout).toContain('Record: ');
});

test('Ctrl-C ends the match with its summary', async () => {
  const ann = start();
  ann.type('Ann', 'rock');
  await ann.sees(/Round 1/);
  ann.child.kill('SIGINT');
  expect(await ann.exit()).toMatchObject({ code: 0, stdout: expect.stringContaining('Record: ') });
});

test('a closed output gives the seat up quietly', async () => {
  const ann = start('--name', 'Ann');
  const roomId = await ann.sees(/rooms\/(\w+)/);
  ann.child.stdout.destroy();
  ann.type('rock');
  expect(await ann.exit()).toMatchObject({ code: 0, stderr: '' });
  expect(JSON.stringify(await new Api(arcade.url).rooms())).not.toContain(roomId);
});

test('two terminals duel by invite link, and then have a rematch', async () => {
  const ann = start('--opponent', 'player', '--wins', '2');
  ann.type('Ann', 'rock', 'rock', 'y', 'rock', 'rock', 'n');
  const link = await ann.sees(/(http\S+#invite=\w+)\n/);

  const uninvited = await runCommand(['rps', link.split('#')[0]], 'Eve\nrock\n');
  expect(uninvited).toMatchObject({ code: 1, stderr: expect.stringContaining('invite link') });

  const ben = await runCommand(['rps', link], 'Ben\ns\ns\nyes\np\np\n');
  const { code, stdout } = await ann.exit();
  expect([code, ben.code]).toEqual([0, 0]);
  for (const output of [stdout, ben.stdout]) {
    expect(output.match(/Final score: .*/g)).toEqual([
      'Final score: Ann 2, Ben 0.',
      'Final score: Ann 0, Ben 2.',
    ]);
  }
  expect(stdout).toContain('You won 0, lost 2');
  expect(ben.stdout).toContain('You won 2, lost 0');
});

test('an invite link gives a seat in a room that cannot be watched', async () => {
  const ann = await WireClient.player(arcade.url, 'Ann');
  const invite = async (game: string, options: object) => {
    const room = await ann.ask('room:create', { game, options, inviteOnly: true, spectating: false });
    return `${arcade.url}rooms/${room.roomId}#invite=${room.invite}`;
  };
  expect(await play('Ben\n', await invite('disks', { seats: 3 }))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Open it in a browser'),
  });
  await expect.poll(() => ann.snapshot.seats).toHaveLength(1);

  const ben = start('--name', 'Ben', await invite('rps', { opponent: 'player', wins: 1 }));
  await ben.sees(/Your move/);
  await ann.throw(ann.snapshot.roomId, 'rock');
  ben.type('paper', 'n');
  expect(await ben.exit()).toMatchObject({ code: 0, stdout: expect.stringContaining('You won 1, lost 0') });
});

test('namesakes meet by quick match, and one who quits forfeits', async () => {
  const first = start('--quick-match', '--name', 'Sam');
  await first.sees(/Waiting for players/);
  const second = start('--quick-match', '--name', 'Sam');
  await second.sees(/Your move/);
  second.type('q');
  expect(await first.exit()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('left. Sam (1) wins.'),
  });
});

test('an unlisted quick match stays out of the hall', async () => {
  const waiting = new RunningCommand([
    'rps',
    '--server',
    arcade.url,
    '--quick-match',
    '--unlisted',
    '--name',
    'Sam',
  ]);
  const roomId = await waiting.sees(/watch at \S+\/rooms\/(\S+)\n/);
  const { rooms } = (await new Api(arcade.url).rooms()).value;
  expect(JSON.stringify(rooms)).not.toContain(roomId);
  waiting.type('q');
  expect((await waiting.exit()).code).toBe(0);
});

test('a move typed while the server is down is played once it is back', async () => {
  const crashing = await ArcadeProcess.start();
  onTestFinished(() => crashing.dispose());
  const ann = new RunningCommand(['rps', '--server', crashing.url]);
  ann.type('Ann', 'rock');
  await ann.sees(/Round 1/);
  await crashing.kill();
  await ann.sees(/connection is down/);
  ann.child.stdin.end('paper\n');
  await crashing.restart();
  const { code, stdout } = await ann.exit();
  expect([code, throwsIn(stdout)]).toEqual([0, ['ROCK', 'PAPER']]);
  expect(stdout).toContain('Commitments that held: 2 of 2.');
});
