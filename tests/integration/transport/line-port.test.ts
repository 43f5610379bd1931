import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { arcadeForFile, arcadeForTest, getJson } from '../../support/arcades.ts';
import { WireClient } from '../../support/wire-client.ts';

const arcade = await arcadeForFile();
const ENGLISH = expect.stringMatching(/^(ROCK|PAPER|SCISSORS)$/);
const SWEDISH = expect.stringMatching(/^(STEN|PASE|SAX)$/);

function dial({ linePort } = arcade) {
  const socket = connect(linePort, '127.0.0.1').on('error', () => {});
  const chunks: Buffer[] = [];
  socket.on('data', (chunk) => chunks.push(chunk));
  onTestFinished(() => void socket.destroy());
  const lines = (encoding = 'utf8') => Buffer.concat(chunks).toString(encoding).split('\n').slice(0, -1);
  return { socket, lines, closed: new Promise((resolve) => socket.once('close', resolve)) };
}

/** Sends it all at once, and gives the answers once the server has hung up. */
async function say(text: string, encoding = 'utf8') {
  const client = dial();
  client.socket.write(text, encoding);
  await client.closed;
  return client.lines(encoding);
}

async function roomOf(name: string, { url } = arcade) {
  return (await getJson(`${url}api/v1/rooms`)).rooms.find(({ seats }) => seats[0].name === name);
}

test('each line gets one move, in the language last used, which is Swedish at first', async () => {
  expect(await say('Ann\nhej\nrock\r\nwhat\r Scissors \nPåse\nsten\nSAX\npase\n???\n\n')).toEqual([
    'Hello, Ann',
    SWEDISH,
    ...Array(3).fill(ENGLISH),
    ...Array(5).fill(SWEDISH),
    'Bye Ann',
  ]);
});

test.each(['\n', '\r\n', '\r', 'null\n', '\x04', '\x04\n', '\x1a\r\n'])('%j says goodbye', async (ending) => {
  expect(await say(`Bo\n${ending}ROCK\n`)).toEqual(['Hello, Bo', 'Bye Bo']);
});

test('a line of spaces or controls is not empty, so it gets a move and ends nothing', async () => {
  expect(await say('Bo\n \n\x01\r\nrock\n\n')).toEqual(['Hello, Bo', SWEDISH, SWEDISH, ENGLISH, 'Bye Bo']);
});

test.each(['utf8', 'latin1'])(
  'a name and PÅSE in %s are understood, and the name comes back as it was sent',
  async (encoding) => {
    expect(await say('Åsa  Öst\nROCK\nPÅSE\n\n', encoding)).toEqual([
      'Hello, Åsa  Öst',
      ENGLISH,
      SWEDISH,
      'Bye Åsa  Öst',
    ]);
  },
);

test('an empty name plays as a guest, and a BOM is no part of a name', async () => {
  expect(await say('\n\n')).toEqual(['Hello, Guest', 'Bye Guest']);
  expect(await say('\ufeffEva\r\n\r\n')).toEqual(['Hello, Eva', 'Bye Eva']);
});

test('a client that sends everything and closes its side gets every answer', async () => {
  const client = dial();
  client.socket.end(`Piper\n${'ROCK\n'.repeat(1199)}ROCK`);
  await client.closed;
  expect(client.lines()).toHaveLength(1201);
  expect(new Set(client.lines().slice(1))).toEqual(new Set(['ROCK', 'PAPER', 'SCISSORS']));
  expect(await roomOf('Piper')).toBeUndefined();
});

test('a spectator sees the rounds that the client is told of, other text scores nothing, and a reset ends the match', async () => {
  const client = dial();
  const name = `Cy${'y'.repeat(38)}`;
  client.socket.write(`\x1b${name} and more\n`);
  await expect.poll(client.lines).toHaveLength(1);
  const watcher = await WireClient.connect(arcade.url);
  await watcher.ask('room:watch', { roomId: (await roomOf(name)).id });
  client.socket.write(`dummy\n${'ROCK\n'.repeat(20)}`);
  await expect.poll(client.lines).toHaveLength(22);
  client.socket.resetAndDestroy();

  await expect.poll(() => watcher.snapshot.phase).toBe('over');
  const count = (move) => client.lines().filter((line) => line === move).length;
  expect(watcher.snapshot.view).toMatchObject({ rounds: 20, scores: [count('SCISSORS'), count('PAPER')] });
});

test('an HTTP request starts no match, and gets no answer', async () => {
  expect(await say('GET /api/v1/server HTTP/1.1\r\nHost: localhost\r\n\r\n')).toEqual([]);
  await expect(fetch(`https://127.0.0.1:${arcade.linePort}/`)).rejects.toThrow();
  expect((await getJson(`${arcade.url}api/v1/rooms`)).rooms).toEqual([]);
});

test('an endless line and a flood are cut off, and another client does not notice', async () => {
  const calm = dial();
  calm.socket.write('Calm\n');
  expect(await say('x'.repeat(1_000_000))).toEqual([]);
  expect((await say(`Flood\n${'SAX\n'.repeat(200_000)}`)).length).toBeLessThan(10_000);
  calm.socket.write('ROCK\n\n');
  await calm.closed;
  expect(calm.lines()).toEqual(['Hello, Calm', ENGLISH, 'Bye Calm']);
  await expect.poll(() => roomOf('Flood')).toBeUndefined();
});

test("a line client's match is over after a crash, with its answered rounds kept", async () => {
  const own = await arcadeForTest();
  const client = dial(own);
  client.socket.write('Di\nROCK\nROCK\n');
  await expect.poll(client.lines).toHaveLength(3);
  const watcher = await WireClient.connect(own.url);
  await watcher.ask('room:watch', { roomId: (await roomOf('Di', own)).id });
  await own.kill();
  await own.restart();
  const { matchId, view } = watcher.snapshot;
  await expect
    .poll(async () => (await getJson(`${own.url}api/v1/matches/${matchId}`)).result?.scores)
    .toEqual(view.scores);
  expect(await roomOf('Di', own)).toBeUndefined();
});
