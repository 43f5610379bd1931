import { Api } from '@fairground/sdk';
import { LIMITS, randomId } from '@fairground/protocol';
import { randomScene } from '@fairground/games/asteroids/scene/index.ts';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { arcadeForFile, arcadeForTest, getJson } from '../../support/arcades.ts';
import { runSql } from '../../support/sqlite-file.ts';
import { signUp, WireClient } from '../../support/wire-client.ts';

const arcade = await arcadeForFile();
const { url } = arcade;

async function post(path, body, headers = {}, base = url) {
  const response = await fetch(`${base}api/v1/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body,
  });
  return { status: response.status, ...(await response.json()) };
}

test('a player gets a token, which is stored only as a hash', async () => {
  const made = await post('players', '\ufeff{"name": "  Zoe\u0308  <b> "}\r\n');
  expect(made).toMatchObject({ status: 201, player: { name: 'Zoë <b>', bot: false } });
  const me = await getJson(`${url}api/v1/players/me`, { headers: { authorization: `bearer ${made.token}` } });
  expect(me.player).toEqual(made.player);
  const stored = readdirSync(arcade.dataDir).map((file) =>
    readFileSync(join(arcade.dataDir, file), 'latin1'),
  );
  expect(stored.join()).toContain(made.player.id);
  expect(stored.join()).not.toContain(made.token);
});

test.each([
  ['a blank name', '{"name": " \\t\\u200b"}', 400, 'invalid_request', 'name: A name must not be blank'],
  ['a long name', `{"name": "${'x'.repeat(41)}"}`, 400, 'invalid_request', 'up to 40 characters'],
  ['no body', '', 400, 'invalid_request', 'expected object'],
  ['broken JSON', '{"name": ', 400, 'invalid_request', 'The body is not JSON'],
  ['Latin-1', Buffer.from('{"name": "Zoë"}', 'latin1'), 400, 'invalid_request', 'as UTF-8'],
  ['deep nesting', '['.repeat(50_000) + ']'.repeat(50_000), 400, 'invalid_request', 'nested more than'],
  ['many values', `[${'0,'.repeat(LIMITS.bodyValues)}0]`, 400, 'invalid_request', 'holds more than'],
  ['a huge body', `"${'x'.repeat(LIMITS.bodyBytes)}"`, 413, 'too_large', 'too large'],
])('%s is refused with its cause', async (_name, body, status, code, cause) => {
  expect(await post('players', body)).toEqual({
    status,
    error: { code, message: expect.stringContaining(cause) },
  });
});

test.each([
  ['players', 'application/json', 'too_large'],
  ['players', 'video/mp4', 'unsupported_media_type'],
  ['admin/games', 'application/octet-stream', 'token_required'],
])(
  'a client can finish sending a huge body to %s as %s, and then read why it is refused',
  async (path, type, code) => {
    const options = { method: 'POST', agent: false, headers: { 'content-type': type } };
    const sending = request(`${url}api/v1/${path}`, options).end(Buffer.alloc(LIMITS.discardedBodyBytes));
    const [[socket], [response]] = await Promise.all([once(sending, 'socket'), once(sending, 'response')]);
    const [answer, [hadError]] = await Promise.all([json(response), once(socket, 'close')]);
    expect({ answer, hadError }).toMatchObject({ answer: { error: { code } }, hadError: false });
  },
);

test('other mistakes are coded errors too', async () => {
  const codeOf = async (path, init) => (await getJson(url + path, init)).error.code;
  expect((await post('players', 'name=Ann', { 'content-type': 'text/plain' })).error.code).toBe(
    'unsupported_media_type',
  );
  expect(await codeOf('api/v1/players/me')).toBe('token_required');
  expect(await codeOf('api/v1/players/me', { headers: { authorization: 'Bearer nope' } })).toBe(
    'invalid_token',
  );
  expect(await codeOf("api/v1/matches/' or 1=1")).toBe('match_not_found');
  expect(await codeOf('api/v1/rooms?limit=0')).toBe('invalid_request');
  expect(await codeOf('api/v2/rooms')).toBe('not_found');
  expect(await codeOf('assets/gone.js')).toBe('not_found');
  expect(await codeOf('%')).toBe('invalid_request');
});

test('a transfer code, however it is typed, signs one other device in', async () => {
  const { player, token } = await signUp(url, 'Ann');
  const { code } = await post('players/me/transfers', undefined, { authorization: `Bearer ${token}` });
  const claim = () =>
    post('transfers/claim', JSON.stringify({ code: ` ${code.toLowerCase().replace('-', ' ')} ` }));
  const other = await claim();
  expect(other.player).toEqual(player);
  expect(await claim()).toMatchObject({ status: 401, error: { code: 'invalid_transfer_code' } });
  await fetch(`${url}api/v1/players/me/token`, {
    method: 'DELETE',
    headers: { authorization: `Bearer ${token}` },
  });
  expect(
    await getJson(`${url}api/v1/players/me`, { headers: { authorization: `Bearer ${other.token}` } }),
  ).toEqual({ player });
});

test('the pages of the room list hold each room once', async () => {
  const ann = await WireClient.player(url, 'Ann');
  const made = await Promise.all(Array.from({ length: 5 }, () => ann.ask('room:create', { game: 'rps' })));
  const pages = [await getJson(`${url}api/v1/rooms?limit=2`)];
  while (pages.at(-1).nextCursor)
    pages.push(await getJson(`${url}api/v1/rooms?limit=2&cursor=${pages.at(-1).nextCursor}`));
  expect(pages.map(({ rooms, total }) => [rooms.length, total])).toEqual([
    [2, 5],
    [2, 5],
    [1, 5],
  ]);
  expect(pages.flatMap(({ rooms }) => rooms.map(({ id }) => id)).sort()).toEqual(
    made.map(({ roomId }) => roomId).sort(),
  );
});

test('OpenAPI describes the routes from their schemas', async () => {
  const { paths } = await getJson(`${url}api/openapi.json`);
  expect(Object.keys(paths)).toEqual(
    expect.arrayContaining(['/healthz', '/readyz', '/api/v1/rooms', '/api/v1/matches/{id}']),
  );
  expect(paths['/api/v1/players'].post.requestBody.content['application/json'].schema.required).toEqual([
    'name',
  ]);
});

test('OpenAPI gives each operation an id, its secrets and its media type', async () => {
  const { paths, components } = await getJson(`${url}api/openapi.json`);
  const ids = Object.values(paths).flatMap((methods) =>
    Object.values(methods).map(({ operationId }) => operationId),
  );
  expect([...new Set(ids)].filter((id) => /^[a-z]\w+$/.test(id ?? ''))).toEqual(ids);
  expect(components.securitySchemes.joinCode).toMatchObject({ in: 'header', name: 'X-Join-Code' });
  expect(paths['/api/v1/players/me'].get).toMatchObject({
    operationId: 'getPlayersMe',
    security: [{ token: [] }, { token: [], joinCode: [] }],
  });
  expect(paths['/api/v1/rooms'].get.security).toEqual([{}, { joinCode: [] }]);
  expect(paths['/api/v1/admin/health'].get.security).toEqual([{ adminToken: [] }]);
  const typesOf = (path) => Object.keys(paths[path].get.responses[200].content);
  expect(['/api/v1/tournaments/{id}/standings.csv', '/metrics'].map(typesOf)).toEqual([
    ['text/csv'],
    ['text/plain'],
  ]);
});

test('a name or a title that is drawn as nothing is not taken', async () => {
  const authorization = `Bearer ${(await signUp(url, 'Ann')).token}`;
  const send = (path, body) => post(path, JSON.stringify(body), { authorization });
  const blank = { status: 400, error: { message: expect.stringContaining('must not be blank') } };
  expect(await send('players', { name: '\ufffc' })).toMatchObject(blank);
  expect(await send('scenes', randomScene('\ufffc'))).toMatchObject(blank);
  const { title } = await send('tournaments', { title: '\ufffc\u3164', game: 'rps', format: 'knockout' });
  expect(title).toMatch(/knockout$/);
  const client = await WireClient.player(url, 'Bo');
  const { roomId } = await client.ask('room:create', { game: 'vending' });
  const action = { type: 'newPlayer', name: '\ufffc' };
  expect(await client.ask('room:act', { roomId, id: randomId(), action })).toMatchObject({
    error: blank.error,
  });
});

test('a player and a scene that were stored with such a name still open', async () => {
  const own = await arcadeForTest();
  const api = new Api(own.url, (await signUp(own.url, 'Ann')).token);
  const { id } = (await api.createScene(randomScene('Ann'))).value;
  await own.kill();
  runSql(own.dataDir, 'update players set name = char(65532); update scenes set author = char(65532)');
  await own.restart();
  expect((await api.me()).value.player.name).toBe('\ufffc');
  const { scene } = (await api.scene(id)).value;
  expect([scene.author, (await api.animateScene(scene)).ok]).toEqual(['\ufffc', true]);
});

test('only the route that names the server is open to other origins, and nothing asks for https', async () => {
  const [server, rooms] = await Promise.all(['server', 'rooms'].map((path) => fetch(`${url}api/v1/${path}`)));
  expect(await server.json()).toMatchObject({
    product: 'fairground',
    protocol: 1,
    linePort: arcade.linePort,
  });
  expect([server, rooms].map(({ headers }) => headers.get('access-control-allow-origin'))).toEqual([
    '*',
    null,
  ]);
  expect(rooms.headers.get('content-security-policy')).toMatch(
    /^(?!.*upgrade-insecure-requests)default-src 'self'/,
  );
});

test('under a base path the API and sockets move, and the health routes answer at both', async () => {
  const under = await arcadeForTest('--public-url', 'https://school.example/arcade');
  const root = new URL('/', under.url).href;
  expect(under.url).toBe(`${root}arcade/`);
  expect((await getJson(`${under.url}api/v1/server`)).publicUrl).toBe('https://school.example/arcade/');
  expect(await (await WireClient.player(under.url, 'Ann')).ask('room:create', { game: 'rps' })).toMatchObject(
    { ok: true },
  );
  const statusOf = async (path) => (await fetch(root + path, { redirect: 'manual' })).status;
  const paths = ['healthz', 'arcade/readyz', 'api/v1/rooms', 'arcade', ''];
  expect(await Promise.all(paths.map(statusOf))).toEqual([200, 200, 404, 302, 302]);
  expect((await fetch(root, { method: 'HEAD' })).url).toBe(under.url);
});

test.each([
  [[], 429],
  [['--trust-proxy', '127.0.0.1'], 401],
])('with %j, tries that each claim another address end in %d', async (flags, status) => {
  const own = await arcadeForTest(...flags);
  const attempt = (n) =>
    post('transfers/claim', '{"code":"x"}', { 'x-forwarded-for': `192.0.${n >> 8}.${n & 255}` }, own.url);
  for (let n = 0; n < LIMITS.transferTriesPerMinute; n++) await attempt(n);
  expect((await attempt(LIMITS.transferTriesPerMinute)).status).toBe(status);
});
