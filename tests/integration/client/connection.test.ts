import { once } from 'node:events';
import { createServer } from 'node:http';
import { Server } from 'socket.io';
import { expect, onTestFinished, test } from 'vitest';
import { arcadeForFile, arcadeForTest } from '../../support/arcades.ts';
import { tcpRelay } from '../../support/tcp-relay.ts';
import { refusal, WireClient } from '../../support/wire-client.ts';
import { Api, Connection, parseServerUrl } from '@fairground/sdk';

const arcade = await arcadeForFile();
const ROCK = { type: 'throw', move: 'rock' };

function connect(url: string, token?: string) {
  const connection = new Connection({ url, token });
  onTestFinished(() => connection.close());
  return connection;
}

async function play(url: string) {
  const { token } = (await new Api(url).createPlayer('Ann')).value;
  const connection = connect(url, token);
  return { token, connection, room: (await connection.create('rps')).room };
}

test('a throw whose answer was lost counts once, and one made while offline is not sent later', async () => {
  const relay = await tcpRelay(arcade.port);
  const { connection, room } = await play(relay.url);
  const { room: watched } = await connect(arcade.url).watch(room.id);
  relay.losesAnswers = true;
  const unanswered = room.act(ROCK);
  await watched.until(({ view }) => view.rounds === 1);
  relay.down = true;
  relay.cut();
  await expect.poll(() => connection.status.state).toBe('reconnecting');
  expect(await room.act(ROCK)).toMatchObject(refusal('offline'));

  Object.assign(relay, { down: false, losesAnswers: false });
  expect(await unanswered).toMatchObject({ ok: true, entry: 2 });
  await room.leave();
  expect(room.snapshot).toMatchObject({ phase: 'over', view: { rounds: 1 } });
});

test('of the keys that are pressed while offline, only those still held are sent afterwards', async () => {
  const relay = await tcpRelay(arcade.port);
  const { connection } = await play(relay.url);
  const { room } = await connection.create('disks', { mode: 'classic' });
  await room.until(({ phase }) => phase === 'playing');
  relay.down = true;
  relay.cut();
  await expect.poll(() => connection.status.state).toBe('reconnecting');
  for (const keys of [['up'], ['left'], [], ['right']]) room.input(keys);
  relay.down = false;
  await room.until(({ view }) => view.entities[0].vx > 5);
  await room.leave();
  const { log } = (await new Api(arcade.url).match(room.snapshot.matchId)).value;
  expect(log.flatMap(({ keys }) => keys ?? [])).toEqual(['right']);
});

test.each(['SIGKILL', 'SIGTERM'])(
  'after %s, a player, a spectator and the hall come back by themselves',
  async (signal) => {
    const own = await arcadeForTest();
    const { room } = await play(own.url);
    const spectator = connect(own.url);
    const { room: watched } = await spectator.watch(room.id);
    let hall;
    spectator.watchHall((page) => (hall = page));
    await room.act(ROCK);
    await own.kill(signal);
    await own.restart();
    await room.until(({ epoch, phase }) => epoch === 2 && phase === 'playing');
    await room.act(ROCK);
    await expect.poll(() => watched.snapshot).toMatchObject({ epoch: 2, spectators: 1, view: { rounds: 2 } });
    await expect.poll(() => hall.rooms).toMatchObject([{ spectators: 1, scores: room.snapshot.view.scores }]);
  },
);

test.each(['refuse', 'swallow'])(
  'behind a proxy that would %s WebSocket upgrades, play falls back to polling',
  async (how) => {
    const relay = await tcpRelay(arcade.port);
    relay.upgrades = how;
    const { room } = await play(relay.url);
    expect(await room.act(ROCK)).toMatchObject({ ok: true });
  },
);

test('a connection that lost its seat to another is told, and does not take it back on reconnecting', async () => {
  const relay = await tcpRelay(arcade.port);
  const { token, room } = await play(relay.url);
  const { room: newer } = await connect(arcade.url, token).join(room.id);
  await expect.poll(() => room.notice?.code).toBe('seat_taken_over');
  relay.cut();
  await newer.until(({ spectators }) => spectators === 0);
  await newer.until(({ spectators }) => spectators === 1);
  expect([room.seated, newer.seated, (await newer.act(ROCK)).ok]).toEqual([false, true, true]);
});

test('a room can be entered again without waiting for the way out', async () => {
  const { connection, room } = await play(arcade.url);
  void room.act(ROCK);
  await Promise.resolve();
  void room.detach();
  const again = await connection.join(room.id);
  expect(await again.room.act(ROCK)).toMatchObject({ ok: true });
  expect(again.room.snapshot.view.rounds).toBe(2);
});

test('an unknown token ends the connection with its code', async () => {
  const connection = connect(arcade.url, 'unknown');
  expect(await connection.create('rps')).toMatchObject(refusal('invalid_token'));
  expect(connection.status.state).toBe('refused');
});

test('a snapshot or an ack that fails its schema is an error, and an older snapshot is dropped', async () => {
  const real = await WireClient.player(arcade.url, 'Ann');
  const { roomId } = await real.ask('room:create', { game: 'rps' });
  const http = createServer();
  const faulty = new Server(http);
  faulty.on('connection', (socket) => {
    socket.on('room:watch', (_payload, ack) => {
      for (const change of [{ epoch: 2 }, { seq: 9 }, { epoch: 3, view: {} }])
        socket.emit('snapshot', { ...real.snapshot, ...change });
      socket.emit('frame', 'junk');
      ack({ ok: true, roomId });
    });
    socket.on('room:act', (_payload, ack) => ack({ ok: true }));
  });
  onTestFinished(() => faulty.close());
  await once(http.listen(0, '127.0.0.1'), 'listening');

  const connection = connect(`127.0.0.1:${http.address().port}`);
  const errors = [];
  connection.errors.add(({ code }) => errors.push(code));
  const { room } = await connection.watch(roomId);
  expect([room.snapshot.epoch, ...errors]).toEqual([2, 'invalid_reply', 'invalid_reply']);
  expect(await room.act(ROCK)).toMatchObject(refusal('invalid_reply'));
});

test.each([
  [' Teacher-PC:8080 ', 'http://teacher-pc:8080/'],
  ['HTTPS://a.example/arcade?x#y', 'https://a.example/arcade/'],
  ['javascript://a', undefined],
  ['', undefined],
])('the address %j is read as %s', (typed, href) => {
  expect(parseServerUrl(typed)?.href).toBe(href);
});
