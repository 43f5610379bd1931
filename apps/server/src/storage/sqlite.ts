import { Kysely } from 'kysely';
import { accessSync, constants, existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { errorCode, StartupError } from '../startup-error.ts';
import { DiskCheck } from './disk-check.ts';
import { migrate } from './migrate.ts';
import { sqliteDialect } from './sqlite-dialect.ts';
import type { WorkerSetup } from './sqlite-messages.ts';
import type { Database, Db, Tables } from './tables.ts';

export const SQLITE_WORKER = 'sqlite-worker.js';
export const DATABASE_FILE = 'fairground.db';
const LOCK_FILE = 'fairground.lock';
/** The database holds the seeds of running matches. */
const OWNER_ONLY = 0o700;

export function explainSqlite(error: unknown, folder: string): StartupError {
  if (error instanceof StartupError) return error;
  const code = errorCode(error);
  if (code === 'SQLITE_BUSY') {
    return new StartupError(
      `Another server is using the data folder ${folder}. Stop it, or choose another with --data-dir.`,
    );
  }
  if (code === 'SQLITE_NOTADB' || code === 'SQLITE_CORRUPT') {
    return new StartupError(
      `The database in ${folder} is damaged. Restore a backup, or choose another folder with --data-dir.`,
    );
  }
  if (/^(ENOSPC|SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE))$/.test(code))
    return new StartupError(
      `The disk of the data folder ${folder} is full, or failing (${code}). Make room on it.`,
    );
  const cause = code || String(error).replace(/\s+/g, ' ');
  return new StartupError(
    `Cannot write to the data folder ${folder} (${cause}). Make it writable, or choose another with --data-dir.`,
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
  // SQLite would open a read-only file without a word, and fail at the first throw.
  for (const path of [folder, join(folder, DATABASE_FILE)].filter(existsSync))
    accessSync(path, constants.W_OK);
  return created;
}

/** Lends one connection, for a backup or a restore. */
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
  const writing = sqliteDialect(workerFile, sqliteSetup(folder, 'writer'), (error) => disk.note(error));
  // A worker opens the file at its first query, which for the reader is after the migrations.
  const reading = sqliteDialect(workerFile, sqliteSetup(folder, 'reader'));
  const writer = new Kysely<Tables>({ dialect: writing });
  const database: Database = {
    engine: 'sqlite',
    writer,
    urgent: writer,
    pipeline: new Kysely<Tables>({ dialect: { ...writing, createDriver: writing.createPipeline } }),
    reader: new Kysely<Tables>({ dialect: reading }),
    async checkWritable() {
      await writer.selectFrom('rooms').select('id').limit(1).execute();
      await disk.run();
    },
    async close() {
      // The last to close checkpoints, which only the writer can do.
      await reading.close();
      await writing.close();
    },
  };
  try {
    prepareFolder(folder);
    await migrate(writer, folder);
    return database;
  } catch (error) {
    await database.close();
    throw explainSqlite(error, folder);
  }
}
