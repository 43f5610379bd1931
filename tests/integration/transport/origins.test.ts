import { expect, test } from 'vitest';
import { arcadeForFile, arcadeForTest } from '../../support/arcades.ts';
import { WireClient } from '../../support/wire-client.ts';

const FRIEND = 'https://friend.example';
const arcade = await arcadeForFile(
  '--public-url',
  'https://arcade.example',
  '--allow-origin',
  'HTTPS://Friend.example:443/games/',
);

/** Whether it connects by WebSocket, and by polling. */
function connects(url, extraHeaders) {
  return Promise.all(
    ['websocket', 'polling'].map((transport) =>
      WireClient.connect(url, {}, { transports: [transport], extraHeaders }).then(
        () => true,
        () => false,
      ),
    ),
  );
}

test.each([
  ['a program', {}],
  ["the arcade's own page", { origin: `http://127.0.0.1:${arcade.port}` }],
  ['a page at the public address', { origin: 'https://arcade.example' }],
  ['a page behind a proxy', { origin: 'https://school.example', 'x-forwarded-host': 'School.example:443' }],
  ['a page behind a proxy that drops the port', { origin: 'http://pc:81', forwarded: 'for=a;host="pc"' }],
  ['an allowed site', { origin: FRIEND }],
])('%s connects', async (_, headers) => {
  expect(await connects(arcade.url, headers)).toEqual([true, true]);
});

test.each(['https://other.example', 'https://arcade.example.other.example', 'http://127.0.0.1:1', 'null'])(
  'a page of %s is refused, and the host is told',
  async (origin) => {
    expect(await connects(arcade.url, { origin })).toEqual([false, false]);
    await expect.poll(() => arcade.output).toContain(`"origin":"${origin}"`);
  },
);

test('only an allowed site may read a poll, and no site can read one through a script tag', async () => {
  const poll = `${arcade.url}socket.io/?EIO=4&transport=polling`;
  const { headers } = await fetch(poll, { headers: { origin: FRIEND } });
  expect(headers.get('access-control-allow-origin')).toBe(FRIEND);
  expect((await fetch(`${poll}&j=0`)).status).toBe(403);
});

test('* allows every site', async () => {
  const { url } = await arcadeForTest('--allow-origin', '*');
  expect(await connects(url, { origin: 'https://other.example' })).toEqual([true, true]);
});
