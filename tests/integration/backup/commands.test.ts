import { Api } from '@fairground/sdk';
import { existsSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { arcadeForFile, arcadeForTest } from '../../support/arcades.ts';
import { freshDatabaseUrl, ON_POSTGRES } from '../../support/engine.ts';
import { folderForFile } from '../../support/folder.ts';
import { expectWhole, fillArcade } from '../../support/sample-arcade.ts';
import { signUp, WireClient } from '../../support/wire-client.ts';
import { runCommand, RunningCommand } from '../../support/command.ts';
import { writeNewFile } from '../../../apps/cli/src/backup/new-file.ts';

const folder = folderForFile();

/** The flags for a place that holds no data yet. */
async function newPlace(name: string) {
  return ON_POSTGRES ? ['--database-url', await freshDatabaseUrl()] : ['--data-dir', join(folder, name)];
}

const source = await newPlace('source');
const arcade = await arcadeForFile(...source, '--no-rate-limit');
const sample = await fillArcade(arcade.url);

const failure = (line: RegExp) => ({ code: 1, stdout: '', stderr: expect.stringMatching(line) });

test('a backup taken in the middle of play restores whole, with every throw acknowledged before it', async () => {
  const busy = await WireClient.player(arcade.url, 'Busy');
  const { roomId } = await busy.ask('room:create', { game: 'rps', visibility: 'unlisted' });
  let acked = 0;
  const backup = new AbortController();
  const throwing = (async () => {
    while (!backup.signal.aborted)
      expect(await busy.throw(roomId, 'rock', `id-${acked++}`)).toMatchObject({ ok: true });
  })();
  await expect.poll(() => acked).toBeGreaterThan(5);
  const before = acked - 1;
  const { code, stdout } = await runCommand(['backup', folder, ...source]);
  backup.abort();
  await throwing;
  expect(code).toBe(0);
  const file = / as (.*\.backup)$/m.exec(stdout)?.[1];
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);

  const target = await newPlace('target');
  expect(await runCommand(['restore', file, ...target])).toMatchObject({ code: 0, stderr: '' });
  const { url } = await arcadeForTest(...target);
  await expectWhole(url, sample);

  // The log and the remembered ids are in different tables, and agree only if both were read at one instant.
  const back = await WireClient.connect(url, { token: busy.token });
  await back.ask('room:join', { roomId });
  const { rounds } = back.snapshot.view;
  expect(rounds).toBeGreaterThanOrEqual(before);
  for (const id of [rounds - 1, rounds]) await back.throw(roomId, 'rock', `id-${id}`);
  expect(back.snapshot.view.rounds).toBe(rounds + 1);
});

test('a backup can be piped, with the places given by variables', async () => {
  const variable = ([flag, value]) => ({ [`FAIRGROUND${flag.toUpperCase().replace(/-+/g, '_')}`]: value });
  const backup = new RunningCommand(['backup', '-'], variable(source));
  const restore = new RunningCommand(['restore', '-'], variable(await newPlace('piped')));
  backup.child.stdout.setEncoding('latin1').on('data', (text) => restore.child.stdin.write(text, 'latin1'));
  expect(await backup.exit()).toMatchObject({ code: 0, stderr: '' });
  restore.child.stdin.end();
  expect(await restore.exit()).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Restored /) });
});

test('--replace checks the backup first, and keeps the arcade that it replaces', async () => {
  const place = await newPlace('replaced');
  const present = await arcadeForTest(...place);
  const late = await signUp(present.url, 'Late');
  const file = join(folder, 'replacing.backup');
  await runCommand(['backup', file, ...source]);
  const restore = (bytes, ...flags) => runCommand(['restore', '-', ...flags, ...place], bytes);
  const whole = readFileSync(file);
  expect(await restore(whole, '--replace')).toEqual(failure(/^A server is running/));
  await present.kill();
  expect(await restore(whole)).toEqual(failure(/^There is already an arcade .* --replace/));
  expect(await restore(whole.subarray(0, -4), '--replace')).toEqual(failure(/^The backup is damaged/));

  const { code, stdout } = await restore(whole, '--replace');
  expect(code).toBe(0);
  await present.restart();
  await expectWhole(present.url, sample);
  await present.kill();

  const kept = /kept in the (?:folder|schema) (\S+)\./.exec(stdout)?.[1];
  const undo = join(folder, 'undo.backup');
  if (ON_POSTGRES) await runCommand(['backup', undo, ...place], '', { PGOPTIONS: `-c search_path=${kept}` });
  else await runCommand(['backup', undo, '--data-dir', kept]);
  expect(await restore(readFileSync(undo), '--replace')).toMatchObject({ code: 0 });
  await present.restart();
  expect((await new Api(present.url, late.token).me()).value).toEqual({ player: late.player });
});

test("a backup clears a killed backup's draft, but not a running one's or another program's", async () => {
  const out = mkdtempSync(join(folder, 'drafts-'));
  const stuck = new PassThrough();
  const running = writeNewFile(join(out, 'running'), stuck);
  await expect.poll(() => readdirSync(out)).toHaveLength(1);
  const [draft] = readdirSync(out);
  for (const name of [draft.replace('running', 'killed'), 'film.0123abcd.partial'])
    writeFileSync(join(out, name), '');
  expect(await runCommand(['backup', join(out, 'next'), ...source])).toMatchObject({ code: 0 });
  stuck.end();
  await running;
  expect(readdirSync(out).sort()).toEqual(['film.0123abcd.partial', 'next', 'running']);
});

test('what stops a backup or a restore is one line, and leaves no file behind', async () => {
  const out = mkdtempSync(join(folder, 'out-'));
  const taken = join(out, 'taken');
  writeFileSync(taken, 'mine');
  const nowhere = await newPlace('nowhere');
  const cases = [
    [['backup', taken, ...source], /^.*taken already exists\..*\n$/],
    [['backup', join(out, 'no', 'folder'), ...source], /^Cannot write .*ENOENT.*\n$/],
    [['backup', out, ...nowhere], /^There is no arcade in .*\n$/],
    [['restore', join(out, 'missing'), ...nowhere], /^Cannot read .*ENOENT.*\n$/],
    [['restore', taken, ...source], /^A server is running on .*Stop it first\.\n$/],
  ];
  const results = await Promise.all(cases.map(([args]) => runCommand(args)));
  expect(results).toEqual(cases.map(([, line]) => failure(line)));
  expect(readdirSync(out)).toEqual(['taken']);
  expect(readFileSync(taken, 'utf8')).toBe('mine');
  expect(existsSync(join(folder, 'nowhere'))).toBe(false);
});
