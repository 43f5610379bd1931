import { Api, Connection } from '@fairground/sdk';
import { LIMITS } from '@fairground/protocol';
import { randomScene } from '@fairground/games/asteroids/scene/index.ts';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { arcadeForFile, arcadeForTest, getJson } from '../../support/arcades.ts';
import { refusal, WireClient } from '../../support/wire-client.ts';
import { parseSettings } from '../../../apps/server/src/settings.ts';

const CODE = 'Blåbär #7 100% 猫';
const arcade = await arcadeForFile('--join-code', CODE, '--log-level', 'debug');
const say = (lines) => text(connect(arcade.linePort, '127.0.0.1').end(lines));

test('every API route wants the code, while health and the page stay open', async () => {
  const { paths } = await getJson(`${arcade.url}api/openapi.json`);
  const routes = Object.entries(paths).filter(([path]) => /^\/api\/v1\/(?!admin)/.test(path));
  expect(routes.length).toBeGreaterThan(15);
  for (const [path, methods] of routes) {
    for (const method of Object.keys(methods)) {
      const response = await fetch(new URL(path, arcade.url), { method: method.toUpperCase() });
      expect([path, response.status, (await response.json()).error.code]).toEqual([
        path,
        401,
        'join_code_required',
      ]);
    }
  }
  expect(await new Api(arcade.url, undefined, 'blabar').rooms()).toMatchObject(refusal('invalid_join_code'));
  for (const path of ['healthz', 'readyz']) expect((await fetch(arcade.url + path)).status).toBe(200);
});

test('a header may hold the code as UTF-8 or percent-encoded, however it is typed', async () => {
  for (const header of [Buffer.from(CODE).toString('latin1'), encodeURIComponent(' BLABAR#7100%猫\n')])
    expect((await fetch(`${arcade.url}api/v1/rooms`, { headers: { 'x-join-code': header } })).status).toBe(
      200,
    );
});

test('a socket needs the code, to watch or with a token', async () => {
  const { token } = (await new Api(arcade.url, undefined, CODE).createPlayer('Ann')).value;
  await expect(WireClient.connect(arcade.url)).rejects.toMatchObject({ code: 'join_code_required' });
  await expect(WireClient.connect(arcade.url, { token, joinCode: 7 })).rejects.toMatchObject({
    code: 'invalid_join_code',
  });
  const connection = new Connection({ url: arcade.url, token, joinCode: CODE.normalize('NFD') });
  onTestFinished(() => connection.close());
  expect((await connection.create('rps')).ok).toBe(true);
  expect((await new Api(arcade.url, token, CODE).createScene(randomScene('Ann'))).ok).toBe(true);
});

test('a line client gives name#code, and the code goes no further', async () => {
  expect(await say('Bo\nrock\n')).toMatch(/^This arcade is private.*name#code\.\n$/);
  expect(await say('Bo#nope#nope\nrock\n')).toMatch(/^That is not the join code.*\n$/);
  expect(await say(`C# fan # ${CODE.toUpperCase()}\r\nrock\n\n`)).toMatch(
    /^Hello, C# fan\n[A-Z]+\nBye C# fan\n$/,
  );
  expect(await say(`#${CODE}\n\n`)).toBe('Hello, Guest\nBye Guest\n');
  expect(arcade.output).not.toMatch(/bl.b.r|nope/i);
});

test.each([
  [[], 'rate_limited'],
  [['--trust-proxy', '127.0.0.1'], 'invalid_join_code'],
])('with %j, sockets that each claim another address end in %s', async (flags, code) => {
  const { url } = await arcadeForTest('--join-code', CODE, ...flags);
  const guess = (n) =>
    WireClient.connect(
      url,
      { joinCode: `guess ${n}` },
      { extraHeaders: { 'x-forwarded-for': `192.0.${n >> 8}.${n & 255}` } },
    ).catch((error) => error);
  await Promise.all(Array.from({ length: LIMITS.wrongCodesPerMinute }, (_, n) => guess(n)));
  expect(await guess(LIMITS.wrongCodesPerMinute)).toMatchObject({ code });
});

test('without a code, a # is part of a name', async () => {
  const { linePort } = await arcadeForTest();
  expect(await text(connect(linePort, '127.0.0.1').end('Ann#1\n\n'))).toBe('Hello, Ann#1\nBye Ann#1\n');
});

test.each(['x'.repeat(101), '\u200b\u0301'])('a code that cannot be used is refused unquoted', (code) => {
  expect(() => parseSettings({ 'join-code': code })).toThrow(/^--join-code is not valid/);
});
