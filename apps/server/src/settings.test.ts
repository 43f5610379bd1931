import { expect, test } from 'vitest';
import { parseSettings } from './settings.ts';

test('a flag wins over its variable, and an empty variable is unset', () => {
  const environment = {
    FAIRGROUND_PORT: '1',
    FAIRGROUND_DATA_DIR: ' /srv/arcade\r',
    FAIRGROUND_HOST: '',
    FAIRGROUND_NO_RATE_LIMIT: 'True',
  };
  expect(parseSettings({ port: '2', 'line-port': 'OFF' }, environment)).toMatchObject({
    port: 2,
    linePort: 'off',
    dataDir: '/srv/arcade',
    host: 'localhost',
    rateLimit: false,
  });
  expect(parseSettings({})).toMatchObject({ port: 8080, linePort: 4713, basePath: '/', rateLimit: true });
});

test.each([
  [{ 'base-path': 'arcade' }, '/arcade/', undefined],
  [{ 'public-url': 'Teacher-PC:8080' }, '/', 'http://teacher-pc:8080/'],
  [{ 'public-url': 'https://a.example', 'base-path': '/x/' }, '/x/', 'https://a.example/x/'],
  [{ 'public-url': 'https://a.example/x/y' }, '/x/y/', 'https://a.example/x/y/'],
])('%j is served under %s and shared as %s', (flags, basePath, publicUrl) => {
  expect(parseSettings(flags)).toMatchObject({ basePath, publicUrl });
});

test('--trust-proxy alone trusts private networks only', () => {
  const { trustProxy } = parseSettings({ 'trust-proxy': 'true' });
  expect(['127.0.0.1', '172.18.0.2', '203.0.113.1'].map((address) => trustProxy(address, 0))).toEqual([
    true,
    true,
    false,
  ]);
});

test('--trust-proxy alone believes one proxy, and a list believes a chain', () => {
  const trustsSecondHop = (value) => parseSettings({ 'trust-proxy': value }).trustProxy('192.168.1.7', 1);
  expect(['true', '127.0.0.1, 192.168.1.7'].map(trustsSecondHop)).toEqual([false, true]);
});

test.each([
  ['allow-origin', 'example.org'],
  ['allow-origin', 'https://*.example.org'],
  ['port', '65536'],
  ['line-port', 'none'],
  ['base-path', '/a"><script>'],
  ['base-path', '/../'],
  ['public-url', 'ftp://a.example'],
  ['trust-proxy', 'my-proxy'],
  ['trust-proxy', '2'],
  ['time-zone', 'Mars/Olympus'],
])('--%s %s is refused by name', (flag, value) => {
  expect(() => parseSettings({ [flag]: value })).toThrow(`--${flag} cannot be "${value}". It takes `);
});
