// Writes and checks one daily backup. It is a process of its own, so it takes no time or memory from the games.
import { createReadStream, rmSync } from 'node:fs';
import { mkdir, rename, stat, statfs, writeFile } from 'node:fs/promises';
import { constants, setPriority } from 'node:os';
import { join } from 'node:path';
import { StartupError } from '../../common/startup-error.ts';
import type { DatabaseSettings } from '../../db/open.ts';
import { Backups } from './backups.ts';
import { backupName, clearDrafts, DRAFT_SUFFIX, listBackups, rotate } from './folder.ts';
import { decode } from './format.ts';

/** What a backup leaves free, since the database may be on the same disk. */
const SPARE_BYTES = 100_000_000;

export interface BackupJob {
  database: DatabaseSettings;
  folder: string;
  at: number;
}

async function requireRoom(folder: string): Promise<void> {
  const [last] = await listBackups(folder);
  const expected = last ? (await stat(join(folder, last.name))).size : 0;
  const { bavail, bsize } = await statfs(folder);
  if (bavail * bsize < expected + SPARE_BYTES)
    throw new StartupError(`The disk of ${folder} is nearly full. Make room on it.`);
}

/** Reading it to the end checks gzip's checksum and the shape of every line. */
async function isWhole(path: string): Promise<boolean> {
  let rows = 0;
  let stated: number | undefined;
  for await (const lines of decode(createReadStream(path)))
    for (const line of lines)
      if (Array.isArray(line)) rows++;
      else if ('rows' in line) stated = line.rows;
  return rows === stated;
}

async function run({ database, folder, at }: BackupJob): Promise<void> {
  const path = join(folder, backupName(at));
  const draft = path + DRAFT_SUFFIX;
  // A backup holds the hashes of passwords, and real names.
  await mkdir(folder, { recursive: true, mode: 0o700 });
  process.on('exit', () => rmSync(draft, { force: true }));
  await clearDrafts(folder);
  await requireRoom(folder);
  const backups = new Backups(database, { folder: new URL('.', import.meta.url) });
  await backups.back((bytes) => writeFile(draft, bytes, { mode: 0o600, flush: true }));
  if (!(await isWhole(draft).catch(() => false)))
    throw new StartupError(`The backup did not read back as it was written. Check the disk of ${folder}.`);
  await rename(draft, path);
  await rotate(folder, at);
}

function explain(error: unknown, folder: string): string {
  if (!(error instanceof Error)) return String(error);
  return 'syscall' in error ? `Cannot write to ${folder} (${error.message.split(',')[0]}).` : error.message;
}

setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
// The server has stopped, or has heard the answer. A Ctrl-C reaches both processes, and is the server's to handle.
process.on('disconnect', () => process.exit()).on('SIGINT', () => {});
process.once('message', (job: BackupJob) => {
  void run(job).then(
    () => process.send?.({ failure: null }),
    (error: unknown) => process.send?.({ failure: explain(error, job.folder) }),
  );
});
