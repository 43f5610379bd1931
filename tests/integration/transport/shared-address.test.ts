// A school's NAT, or Docker Desktop, shows one address for every visitor.
import { LIMITS } from '@fairground/protocol';
import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { call } from '../../support/admin.ts';
import { arcadeForTest } from '../../support/arcades.ts';
import { signUp, WireClient } from '../../support/wire-client.ts';

const CODE = '4711';
const WITH_CODE = { 'x-join-code': CODE };
const AS_ADMIN = { authorization: 'Bearer apple' };

async function privateArcade(...flags) {
  const arcade = await arcadeForTest('--join-code', CODE, '--admin-token', 'apple', ...flags);
  const get = (path, headers) => fetch(`${arcade.url}api/v1/${path}`, { headers });
  const statusOf = async (path, headers) => (await get(path, headers)).status;
  return {
    arcade,
    statusOf,
    cookieFrom: async (path, headers) => (await get(path, headers)).headers.get('set-cookie').split(';')[0],
    signUp: (headers = WITH_CODE) =>
      fetch(`${arcade.url}api/v1/players`, {
        method: 'POST',
        headers: { ...headers, 'content-type': 'application/json' },
        body: '{"name":"Ann"}',
      }),
    async guessCodes() {
      for (let n = 0; n < LIMITS.wrongCodesPerMinute; n++)
        expect(await statusOf('rooms', { 'x-join-code': `${n}` })).toBe(401);
    },
  };
}

test('a flood of requests without the join code keeps out neither the class nor the admin', async () => {
  const { arcade, statusOf, signUp } = await privateArcade();
  const request = 'POST /api/v1/players HTTP/1.1\r\nHost: arcade\r\n';
  for (let sent = 0; sent < LIMITS.requestsPerMinute; sent += LIMITS.pipelinedRequests) {
    const flood = connect(arcade.port, '127.0.0.1').resume();
    flood.write(
      `${request}\r\n`.repeat(LIMITS.pipelinedRequests - 1) + `${request}Connection: close\r\n\r\n`,
    );
    await once(flood, 'close');
  }
  expect(await statusOf('rooms')).toBe(429);
  expect([await statusOf('rooms', WITH_CODE), await statusOf('admin/health', AS_ADMIN)]).toEqual([200, 200]);
  expect((await signUp()).status).toBe(201);
});

test('a guesser beside the class learns nothing once the tries are used up, and the class stays in', async () => {
  const { arcade, statusOf, cookieFrom, signUp, guessCodes } = await privateArcade();
  const { token } = await (await signUp()).json();
  const cookie = await cookieFrom('server', WITH_CODE);
  await arcade.kill();
  await arcade.restart();
  expect(await statusOf('rooms', WITH_CODE)).toBe(200);
  await guessCodes();

  for (const proof of [{}, { authorization: 'Bearer madeup' }, { cookie: `${cookie}0` }])
    for (const code of ['9999', CODE])
      expect(await statusOf('rooms', { ...proof, 'x-join-code': code })).toBe(429);
  await expect(WireClient.connect(arcade.url, { joinCode: CODE })).rejects.toMatchObject({
    code: 'rate_limited',
  });

  for (const proof of [{ cookie }, { authorization: `Bearer ${token}` }])
    expect(await statusOf('rooms', { ...proof, ...WITH_CODE })).toBe(200);
  await WireClient.connect(arcade.url, { joinCode: CODE, token });
  await WireClient.connect(arcade.url, { joinCode: CODE }, { extraHeaders: { cookie } });
  expect(await statusOf('rooms', { cookie })).toBe(401);
});

test("a player's token and cookie from before the code changed do not speed up guessing", async () => {
  const before = await privateArcade();
  const { token } = await (await before.signUp()).json();
  const proof = { authorization: `Bearer ${token}`, cookie: await before.cookieFrom('server', WITH_CODE) };
  await before.arcade.kill();
  const { statusOf, guessCodes } = await privateArcade(
    '--data-dir',
    before.arcade.dataDir,
    '--join-code',
    'new',
  );
  await guessCodes();
  const statuses = [];
  for (const code of ['a', 'b', 'c', 'new'])
    statuses.push(await statusOf('rooms', { ...proof, 'x-join-code': code }));
  expect(statuses).toEqual([401, 401, 429, 429]);
});

test('with a long code, newcomers get in while somebody guesses', async () => {
  const code = 'five blue otters eat soup';
  const { signUp, guessCodes } = await privateArcade('--join-code', code);
  await guessCodes();
  expect((await signUp({ 'x-join-code': code })).status).toBe(201);
});

test('made-up addresses give only so many guesses at the admin token, and a signed-in admin stays in', async () => {
  const { statusOf, cookieFrom } = await privateArcade('--trust-proxy');
  const cookie = await cookieFrom('admin/health', AS_ADMIN);
  const guess = (n, token) =>
    statusOf('admin/health', { authorization: `Bearer ${token}`, 'x-forwarded-for': `192.0.2.${n}` });
  for (let n = 0; n < LIMITS.wrongAdminTokensPerMinute * LIMITS.wrongGuessAddresses; n++)
    expect(await guess(n, n)).toBe(401);
  expect(await guess(255, 'apple')).toBe(429);
  expect(await statusOf('admin/health', { ...AS_ADMIN, cookie })).toBe(200);
});

test("one person who uses up an address's new tournaments leaves the teacher a reserve, and places", async () => {
  const { url } = await arcadeForTest('--trust-proxy');
  const create = async ({ token }) =>
    (await call(url, 'POST tournaments', { game: 'rps', format: 'knockout' }, token)).error?.code;
  const teacher = await fetch(`${url}api/v1/players`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'x-forwarded-for': '192.0.2.1' },
    body: '{"name":"Teacher"}',
  });
  const codes = [];
  let pupil;
  while (codes.length < LIMITS.newTournamentsPerMinute) {
    if (codes.length % LIMITS.tournamentsPerOrganiser === 0) pupil = await signUp(url, 'Pupil');
    codes.push(await create(pupil));
  }
  expect(codes.indexOf('too_many_tournaments')).toBe(LIMITS.tournamentsPerSignUpGroup);
  expect([await create(pupil), await create(await teacher.json())]).toEqual(['rate_limited', undefined]);
});
