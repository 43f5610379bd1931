import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { Api, Connection } from '@fairground/sdk';
import { LIMITS, randomId, type FinishedRecord } from '@fairground/protocol';
import { MOVES } from '@fairground/games/rps/spec.ts';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ArcadeProcess } from '../../support/arcade-process.ts';
import { folderForFile } from '../../support/folder.ts';
import { runCommand } from '../../support/command.ts';
import { startStubServer } from '../../support/stub-server.ts';

const folder = folderForFile();
let arcade: ArcadeProcess;
let address = '';
let record: FinishedRecord;
let unfinished = '';

beforeAll(async () => {
  arcade = await ArcadeProcess.start();
  const { token } = (await new Api(arcade.url).createPlayer('Åsa')).value;
  const connection = new Connection({ url: arcade.url, token });
  const { room } = await connection.create('rps');
  for (const move of MOVES) await room.act({ type: 'throw', move });
  address = `${arcade.url}api/v1/matches/${room.snapshot.matchId}`;
  unfinished = await (await fetch(address)).text();
  await room.leave();
  connection.close();
  record = await (await fetch(address)).json();
});

afterAll(() => arcade.dispose());

function save(content: string | Buffer) {
  const path = join(folder, `${randomId()}.json`);
  writeFileSync(path, content);
  return path;
}

function changed(change: (copy: FinishedRecord) => unknown) {
  const copy = structuredClone(record);
  change(copy);
  return save(JSON.stringify(copy));
}

async function expectRefusal(source: string, reason: string) {
  const { code, stdout, stderr } = await runCommand(['verify', source]);
  expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(reason) });
  expect(stderr).toMatch(/^\P{Cc}+\n$/u);
}

test('a record holds from its address, from standard input and however it was re-saved', async () => {
  const original = await runCommand(['verify', address]);
  expect(original).toMatchObject({ code: 0, stdout: expect.stringMatching(/holds.*Åsa.*only labels/s) });

  const reorder = (_: string, value: unknown) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const text = JSON.stringify(record, reorder, '\t').replaceAll('\n', '\r\n');
  for (const bytes of [`\ufeff${text}`, Buffer.from(`\ufeff${text}`, 'utf16le')]) {
    expect(await runCommand(['verify', save(bytes)])).toEqual(original);
  }
  expect(await runCommand(['verify', '-'], text)).toEqual(original);
  // No hash covers a name, so one in another encoding spoils only the label.
  expect(await runCommand(['verify', save(Buffer.from(text, 'latin1'))])).toEqual({
    ...original,
    stdout: original.stdout.replaceAll('Å', '\ufffd'),
  });
});

test('a changed name still holds, and is printed as text', async () => {
  const { code, stdout } = await runCommand([
    'verify',
    changed((copy) => (copy.seats[0].name = 'A\x1b[2J\nB')),
  ]);
  expect([code, stdout]).toEqual([0, expect.stringContaining('A[2J B')]);
});

test.each<[string, (copy: FinishedRecord) => unknown]>([
  ['result.scores[0]: the record has 99', (copy) => (copy.result.scores[0] = 99)],
  ['log[2]:', (copy) => (copy.log[2].action.move = 'paper')],
  ['log[1].shown.commitment', (copy) => (copy.log[1].shown.commitment = '\x9b2J')],
  ['seed: its SHA-256', (copy) => (copy.seed = 'a'.repeat(64))],
  ['stops before the match ends', (copy) => copy.log.pop()],
])('a changed record fails with "%s"', (reason, change) => expectRefusal(changed(change), reason));

test('a file that is no finished record gets one line that says why', async () => {
  const huge = save('');
  truncateSync(huge, LIMITS.fileBytes + 1);
  await expectRefusal(huge, 'larger than 64 MiB');
  await expectRefusal(save('['.repeat(1_000_000)), 'nested more than');
  await expectRefusal(join(folder, 'missing.json'), 'no such file');
  await expectRefusal(folder, 'it is a folder');
  await expectRefusal(save(JSON.stringify(record).slice(0, 200)), 'not JSON');
  await expectRefusal(save('{}'), 'not a match record');
  await expectRefusal(save(unfinished), 'not over');
});

test('an address that gives no record gets one line that says why', async () => {
  await expectRefusal(`${arcade.url}api/v1/matches/nope`, 'HTTP 404. There is no such match.');
  function* endless() {
    for (;;) yield Buffer.alloc(65_536, ' ');
  }
  const { url, close } = await startStubServer(({ url }, response) => {
    if (url === '/endless') Readable.from(endless()).pipe(response);
    else response.setHeader('content-type', 'text/html').end('<p>Hello');
  });
  await expectRefusal(`${url}endless`, 'larger than 64 MiB');
  await expectRefusal(url, 'it is a web page');
  close();
  await expectRefusal(url, 'connection refused');
});
