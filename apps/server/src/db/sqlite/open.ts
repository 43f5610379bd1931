import { Kysely } from 'kysely';
import { accessSync, constants, existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { errorCode, StartupError } from '../../common/startup-error.ts';
import { DiskCheck } from './disk-check.ts';
import { migrate } from '../migrate.ts';
import {
  damagedDatabase,
  DATABASE_FILE,
  findDamage,
  HOW_TO_RESTORE,
  isDamage,
  isDatabaseLost,
  refuseLostDatabase,
} from './damage.ts';
import { sqliteDialect } from './dialect.ts';
import { yieldingPlugin } from './yielding.ts';
import type { WorkerSetup } from './messages.ts';
import { WORKER_FAILED, type StorageError } from '../../common/storage-error.ts';
import type { Database, Db, Tables } from '../tables.ts';

export const SQLITE_WORKER = 'sqlite-worker.js';
const LOCK_FILE = 'fairground.lock';
/** The database holds the seeds of running matches. */
const OWNER_ONLY = 0o700;

export function explainSqlite(error: unknown, folder: string): StartupError {
  if (error instanceof StartupError) return error;
  const code = errorCode(error);
  const [reason = ''] = (error instanceof Error ? error.message : String(error)).split('\n');
  if (code === WORKER_FAILED) {
    return new StartupError(
      `SQLite's library, libsql, cannot be loaded on ${process.platform} ${process.arch} (${reason}). Delete node_modules and install again. On Windows it needs the x64 build of Node.js, and the Microsoft Visual C++ Redistributable.`,
    );
  }
  if (code === 'SQLITE_BUSY') {
    return new StartupError(
      `Another server is using the data folder ${folder}. Stop it, or choose another with --data-dir.`,
    );
  }
  if (isDamage(code)) return damagedDatabase(folder, reason);
  if (/^(ENOSPC|SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE))$/.test(code))
    return new StartupError(
      `The disk of the data folder ${folder} is full, or failing (${code}). Make room on it.`,
    );
  return new StartupError(
    `Cannot write to the data folder ${folder} (${code || reason}). Make it writable, or choose another with --data-dir.`,
  );
}

export function sqliteSetup(folder: string, role: 'writer' | 'reader'): WorkerSetup {
  return {
    file: join(folder, DATABASE_FILE),
    lockFile: role === 'writer' ? join(folder, LOCK_FILE) : undefined,
  };
}

/** Gives the first folder that it had to make, if any. */
export function prepareFolder(folder: string): string | undefined {
  const created = mkdirSync(folder, { recursive: true, mode: OWNER_ONLY });
  // SQLite would open a read-only file without an error, and fail at the first write.
  for (const path of [folder, join(folder, DATABASE_FILE)].filter(existsSync))
    accessSync(path, constants.W_OK);
  return created;
}

/** Runs work on one connection, for a backup or a restore. */
export async function withSqlite<Result>(
  workerFile: URL,
  setup: WorkerSetup,
  work: (db: Db) => Promise<Result>,
): Promise<Result> {
  const dialect = sqliteDialect(workerFile, setup);
  try {
    return await new Kysely<Tables>({ dialect }).connection().execute(work);
  } finally {
    await dialect.close();
  }
}

/** Locks the data folder, and opens and migrates the database in it. */
export async function openSqlite(dataDir: string, workerFile: URL): Promise<Database> {
  const folder = resolve(dataDir);
  const disk = new DiskCheck(folder);
  let damage: string | undefined;
  const noteFailure = (error: StorageError): void => {
    disk.note(error);
    if (isDamage(error.code)) damage ??= error.message;
  };
  const writing = sqliteDialect(workerFile, sqliteSetup(folder, 'writer'), noteFailure);
  // A worker opens the file at its first query, which for the reader is after the migrations.
  const reading = sqliteDialect(workerFile, sqliteSetup(folder, 'reader'), noteFailure);
  const writer = new Kysely<Tables>({ dialect: writing });
  const database: Database = {
    engine: 'sqlite',
    writer,
    urgent: writer,
    pipeline: new Kysely<Tables>({ dialect: { ...writing, createDriver: writing.createPipeline } }),
    reader: new Kysely<Tables>({ dialect: reading, plugins: [yieldingPlugin()] }),
    get damage() {
      // SQLite would not say so. It keeps the file open, and goes on writing to its log.
      if (isDatabaseLost(folder)) damage ??= 'its file has been emptied or removed';
      return damage && `The database is damaged (${damage}). ${HOW_TO_RESTORE}.`;
    },
    explain: (error) => explainSqlite(error, folder),
    async checkWritable() {
      await writer.selectFrom('rooms').select('id').limit(1).execute();
      await disk.run();
    },
    async close() {
      // The last connection to close runs a checkpoint, which only the writer can do.
      await reading.close();
      await writing.close();
    },
  };
  try {
    prepareFolder(folder);
    refuseLostDatabase(folder);
    const fault = await findDamage(writer, folder);
    if (fault) throw damagedDatabase(folder, fault);
    await migrate(writer, folder);
    return database;
  } catch (error) {
    await database.close();
    throw explainSqlite(error, folder);
  }
}
