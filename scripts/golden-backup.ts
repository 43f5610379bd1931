// Saves a small arcade as this version stores it, for every later migration to be tested on. One is never written again.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MIGRATIONS } from '../apps/server/src/db/migrations/index.ts';
import { ArcadeProcess, FAIRGROUND } from '../tests/support/arcade-process.ts';
import { fillArcade } from '../tests/support/sample-arcade.ts';

const FOLDER = fileURLToPath(new URL('../tests/integration/backup/golden/', import.meta.url));
const name = join(FOLDER, Object.keys(MIGRATIONS).sort().at(-1));

const arcade = await ArcadeProcess.start('--no-rate-limit');
try {
  const sample = await fillArcade(arcade.url);
  mkdirSync(FOLDER, { recursive: true });
  execFileSync(process.execPath, [FAIRGROUND, 'backup', `${name}.backup`, '--data-dir', arcade.dataDir]);
  chmodSync(`${name}.backup`, 0o644);
  writeFileSync(`${name}.golden.json`, `${JSON.stringify(sample)}\n`);
} finally {
  await arcade.dispose();
}
