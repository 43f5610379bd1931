import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { version } from '../../../package.json';
import { runCommand } from '../../support/command.ts';
import { startStubServer } from '../../support/stub-server.ts';

test('--version prints the version of the package', async () => {
  expect(await runCommand(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

test.each([
  [['rsp'], /^error: unknown command 'rsp' \(Did you mean rps\?\) See "fairground --help"\.\n$/],
  [['rps', '--sever'], /^error: unknown option .*--server.* See "fairground rps --help"\.\n$/],
  [
    ['rps', '--opponent', 'bob'],
    /^error: .*one of: random, expert, player\. See "fairground rps --help"\.\n$/,
  ],
  [
    ['watch', '--server', 'ftp://x'],
    /^error: .*Give an address such as .* See "fairground watch --help"\.\n$/,
  ],
  [['verify'], /^error: missing required argument 'record'\. See "fairground verify --help"\.\n$/],
])('%j gets one line that says what to do', async (args, line) => {
  expect(await runCommand(args)).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(line) });
});

test('a text client says so when no arcade is there, and has not loaded the server', async () => {
  const { url, close } = await startStubServer((_, response) => response.end('hello'));
  const other = await runCommand(['rps', '--server', url], '', { NODE_DEBUG: 'esm' });
  expect(other.stderr).toContain('not as an arcade does');
  const loaded = new Set(other.stderr.match(/(?<=Storing )file:\S+\.js/g));
  const holds = (text) => [...loaded].some((file) => readFileSync(new URL(file), 'utf8').includes(text));
  // Libraries are bundled, so they are known by a name of theirs: Socket.IO's client, then Fastify.
  expect([holds('reconnectionAttempts'), holds('FST_ERR')]).toEqual([true, false]);

  close();
  expect(await runCommand(['watch'], '', { FAIRGROUND_SERVER: url })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^No arcade answers at .*--server\.\n$/),
  });
});
