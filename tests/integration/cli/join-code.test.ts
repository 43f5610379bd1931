import { expect, test } from 'vitest';
import { arcadeForFile } from '../../support/arcades.ts';
import { runCommand } from '../../support/command.ts';

const { url } = await arcadeForFile('--join-code', 'Blå katt');

test('text clients and verify take the join code from a flag, the environment or a link', async () => {
  const played = await runCommand(['rps', '--server', url, '--join-code', 'bla katt'], 'Ann\nrock\n');
  const record = /http\S+\/matches\/\w+/.exec(played.stdout)[0];
  const [locked, verified, unverified, watched] = await Promise.all([
    runCommand(['vending', '--server', url]),
    runCommand(['verify', record], '', { FAIRGROUND_JOIN_CODE: 'BLÅKATT' }),
    runCommand(['verify', record, '--join-code', 'dog']),
    runCommand(['watch', `${url}rooms/gone#code=Bl%C3%A5+katt`]),
  ]);
  expect(locked).toMatchObject({ code: 1, stderr: expect.stringMatching(/private.*--join-code/) });
  expect(verified.code).toBe(0);
  expect(unverified.stderr).toMatch(/not the join code.*--join-code/);
  expect(watched.stderr).toContain('no such room');
});
