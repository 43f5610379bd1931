import { sql } from 'kysely';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { StartupError } from '../../common/startup-error.ts';
import { StorageError } from '../../common/storage-error.ts';
import type { Db } from '../tables.ts';

export const DATABASE_FILE = 'fairground.db';
/** Where a restore builds the database that is to replace the present one. */
export const RESTORING_FOLDER = 'fairground.restoring';
export const HOW_TO_RESTORE =
  'Restore a backup with "fairground restore --replace FILE", which keeps the present files';

const SMALLEST_DATABASE_BYTES = 512;
/** In a larger database, reading every log and replay would hold up a start. Damage there is found when it is met. */
const WHOLE_CHECK_BYTES = 256_000_000;
const BULK_TABLES = ['log_entries', 'frames'];

export function isDamage(code: string): boolean {
  return /^SQLITE_(NOTADB|CORRUPT)/.test(code);
}

export function damagedDatabase(folder: string, cause: string): StartupError {
  return new StartupError(
    `The database in ${folder} is damaged. SQLite says: ${cause.replace(/\s+/g, ' ')}. ${HOW_TO_RESTORE}, or choose another folder with --data-dir.`,
  );
}

function sizeOf(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.size;
}

export function isDatabaseLost(folder: string): boolean {
  return (sizeOf(join(folder, DATABASE_FILE)) ?? 0) < SMALLEST_DATABASE_BYTES;
}

/** SQLite takes an empty or missing file for a new database, and deletes the write-ahead log beside it. */
export function refuseLostDatabase(folder: string): void {
  const file = join(folder, DATABASE_FILE);
  const size = sizeOf(file);
  const wasHere = size !== undefined || sizeOf(`${file}-wal`) || existsSync(join(folder, RESTORING_FOLDER));
  if (!wasHere || !isDatabaseLost(folder)) return;
  throw new StartupError(
    `The database file ${file} is ${size === undefined ? 'missing' : 'empty'}. ${HOW_TO_RESTORE}. To start a new arcade, move the files out of that folder.`,
  );
}

/** The first fault that SQLite finds in the tables and their indexes, if any. */
export async function findDamage(db: Db, folder: string): Promise<string | undefined> {
  const isSmall = (sizeOf(join(folder, DATABASE_FILE)) ?? 0) <= WHOLE_CHECK_BYTES;
  const tables = isSmall ? [] : (await db.introspection.getTables()).map(({ name }) => name);
  // The check takes either a table or the number of faults at which to stop.
  for (const scope of isSmall ? [1] : tables.filter((name) => !BULK_TABLES.includes(name))) {
    const check = sql<{
      integrity_check: string;
    }>`select * from pragma_integrity_check(${sql.lit(scope)}) limit 1`;
    const verdict = await check.execute(db).then(
      ({ rows }) => rows[0]?.integrity_check,
      (error: unknown) => {
        if (error instanceof StorageError && isDamage(error.code)) return error.message;
        throw error;
      },
    );
    if (verdict !== 'ok') return verdict?.replace('*** in database main ***\n', '').split('\n')[0];
  }
  return undefined;
}
