import { Api, Connection } from '@fairground/sdk';
import { LIMITS } from '@fairground/protocol';
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { ADMIN_TOKEN, call } from '../../support/admin.ts';
import { arcadeForTest, smallArcadeForTest } from '../../support/arcades.ts';
import { readMetrics } from '../../support/metrics.ts';
import { must } from '../../support/must.ts';
import { signUp, WireClient } from '../../support/wire-client.ts';

const many = (count, make) => Promise.all(Array.from({ length: count }, (_, n) => make(n)));
const get = (path, headers = '') => `GET /${path} HTTP/1.1\r\nHost: arcade\r\n${headers}\r\n`;
const from = (address) => ({ extraHeaders: { 'x-forwarded-for': address } });

async function fullness(url, resource) {
  return (await readMetrics(url)).values[`fairground_fullness_ratio{resource="${resource}"}`];
}

/** A connection that has sent this, and reads nothing until it is told to. */
async function open(port, sent = '') {
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  onTestFinished(() => void socket.destroy());
  await once(socket, 'connect');
  socket.write(sent);
  return socket;
}

async function storeRecord(url, guesses) {
  const connection = new Connection({ url, token: (await signUp(url, 'Ann')).token });
  onTestFinished(() => connection.close());
  const { room } = must(await connection.create('vending'));
  const { matchId } = room.snapshot;
  const guess = { type: 'guess', number: 1, clientSeed: 'x'.repeat(LIMITS.clientSeedLength) };
  for (let made = 0; made < guesses; made += 10) await many(10, () => room.act(guess).then(must));
  must(await room.leave());
  return matchId;
}

test('readers of a large record who stall hold up nobody, and one who reads on gets all of it', async () => {
  const { url, port } = await arcadeForTest('--no-rate-limit');
  const [large, small] = [await storeRecord(url, 1000), await storeRecord(url, 10)];
  const path = `api/v1/matches/${large}`;
  // Together, each connection's answers are more than the system's buffers hold.
  const stalled = await many(8, () => open(port, get(path).repeat(19) + get(path, 'Connection: close\r\n')));
  await expect.poll(() => fullness(url, 'unsent')).toBeGreaterThan(0);

  const guessesIn = async (id) =>
    must(await new Api(url).match(id)).value.log.filter(({ action }) => action?.type === 'guess').length;
  expect([await guessesIn(small), await guessesIn(large)]).toEqual([10, 1000]);
  expect((await fetch(url + path, { method: 'HEAD' })).status).toBe(200);
  expect((await text(stalled[0])).match(/\]\}\r\n0\r\n\r\n/g)).toHaveLength(20);
});

test('pipelined requests are answered in order, and too many are told to wait', async () => {
  const { port } = await arcadeForTest();
  const requests = get('api/v1/rooms') + get('api/v1/matches/none') + get('healthz', 'Connection: close\r\n');
  const answers = await text(await open(port, requests));
  expect(answers.match(/total|match_not_found|status/g)).toEqual(['total', 'match_not_found', 'status']);
  const refusal = await text(await open(port, get('api/v1/highlights').repeat(LIMITS.pipelinedRequests + 1)));
  expect(refusal).toMatch(/^HTTP\/1.1 503.*retry-after: \d.*"server_full"/s);
});

test('bodies that never arrive hold up nobody, and are told to wait once they would take too much', async () => {
  const { url, port } = await smallArcadeForTest();
  const head = `POST /api/v1/players HTTP/1.1\r\nHost: arcade\r\nContent-Type: application/json\r\nContent-Length: ${LIMITS.bodyBytes}\r\n\r\n{`;
  const slow = await many(40, () => open(port, head));
  expect(await Promise.any(slow.map(text))).toMatch(/^HTTP\/1.1 503.*retry-after: \d.*"server_full"/s);
  expect((await signUp(url, 'Ann')).player.name).toBe('Ann');
  await expect.poll(() => fullness(url, 'unsent')).toBeLessThanOrEqual(1);
});

test('requests whose clients hang up leave their route free', async () => {
  const { url, port } = await arcadeForTest();
  const gone = await many(100, () => open(port, get('api/v1/highlights')));
  await Promise.any(gone.map((socket) => once(socket, 'data')));
  for (const socket of gone) socket.resetAndDestroy();
  const statuses = await many(100, async () => (await call(url, 'GET highlights')).status);
  expect(statuses).toEqual(Array(100).fill(200));
});

test('one address cannot take every socket, nor keep out a player at the same address', async () => {
  const { url } = await smallArcadeForTest('--trust-proxy');
  const hog = await many(200, () => WireClient.connect(url, {}, from('192.0.2.1')).catch((error) => error));
  expect(new Set(hog.map(({ code }) => code))).toEqual(new Set([undefined, 'rate_limited']));
  const { token } = await signUp(url, 'Ann');
  for (const [auth, address] of [
    [{ token }, '192.0.2.1'],
    [{}, '192.0.2.2'],
  ])
    expect((await WireClient.connect(url, auth, from(address))).socket.connected).toBe(true);
});

test("idle connections push out their own address's, and no player or newcomer", async () => {
  const { url, port } = await smallArcadeForTest('--trust-proxy');
  const ann = await WireClient.player(url, 'Ann');
  const other = await open(port, get('healthz', 'X-Forwarded-For: 192.0.2.2\r\n'));
  await once(other, 'data');
  const idle = [];
  while (idle.length < 600) idle.push((await open(port)).resume());
  await expect.poll(() => idle.filter(({ closed }) => closed).length).toBeGreaterThanOrEqual(100);

  other.write(get('healthz', 'Connection: close\r\n'));
  expect(await text(other)).toContain('200 OK');
  for (const player of [ann, await WireClient.player(url, 'Bo')])
    expect(await player.ask('room:create', { game: 'rps' })).toMatchObject({ ok: true });
});

test('a full server tells sockets and line clients to wait, shows that it is full, and stays ready', async () => {
  const { url, linePort } = await smallArcadeForTest('--no-rate-limit', '--admin-token', ADMIN_TOKEN);
  const connected = [];
  const fill = async () => {
    for (;;) connected.push(...(await many(5, () => WireClient.connect(url))));
  };
  await expect(fill()).rejects.toMatchObject({
    code: 'rate_limited',
    message: expect.stringMatching(/full/),
  });
  expect(await text(await open(linePort, 'Bo\n'))).toMatch(/^The arcade is full/);
  expect(await fullness(url, 'connections')).toBe(1);
  expect((await call(url, 'GET admin/health')).fullness).toMatchObject({ connections: 1, rooms: 0 });
  expect((await fetch(`${url}readyz`)).status).toBe(200);

  connected[0].socket.close();
  await expect.poll(() => fullness(url, 'connections')).toBeLessThan(1);
  expect((await WireClient.connect(url)).socket.connected).toBe(true);
});

test('a 256 MB heap takes 1,000 spectators from one address', async () => {
  const arcade = await arcadeForTest();
  await arcade.kill();
  await arcade.restart({ NODE_OPTIONS: '--max-old-space-size=256 --max-semi-space-size=8' });
  const ann = await WireClient.player(arcade.url, 'Ann');
  const { roomId } = await ann.ask('room:create', { game: 'rps' });
  const watch = async () =>
    (await WireClient.connect(arcade.url, { format: 'compact' })).ask('room:watch', { roomId });
  for (let batch = 0; batch < 10; batch++) await many(100, watch);
  await expect.poll(() => ann.snapshot.spectators).toBe(1000);
});
