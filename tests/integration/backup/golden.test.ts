import { createReadStream, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { arcadeForTest } from '../../support/arcades.ts';
import { freshDatabaseUrl, ON_POSTGRES } from '../../support/engine.ts';
import { expectWhole } from '../../support/sample-arcade.ts';
import { Backups } from '../../../apps/server/src/features/backup/backups.ts';

const FOLDER = new URL('golden/', import.meta.url);
const names = readdirSync(FOLDER).flatMap((file) => /^(.*)\.backup$/.exec(file)?.[1] ?? []);

// A restore rebuilds the tables as they were and then migrates them, so this is the test of an upgrade too.
test.each(names)('the data of a release that ended at migration %s opens whole', async (name) => {
  const dataDir = mkdtempSync(join(tmpdir(), 'fairground-golden-'));
  onTestFinished(() => rmSync(dataDir, { recursive: true }));
  const databaseUrl = ON_POSTGRES ? await freshDatabaseUrl() : undefined;
  const backups = new Backups(
    { dataDir, databaseUrl },
    { folder: new URL('../../../dist/', import.meta.url) },
  );
  await backups.restore(createReadStream(new URL(`${name}.backup`, FOLDER)));

  const arcade = await arcadeForTest('--data-dir', dataDir, '--database-url', databaseUrl ?? '');
  const sample = JSON.parse(readFileSync(new URL(`${name}.golden.json`, FOLDER), 'utf8'));
  await expectWhole(arcade.url, sample, { stale: true });
  expect(arcade.output).not.toMatch(/"level":[456]0/);
});
