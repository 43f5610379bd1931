import { Kysely } from 'kysely';
import { accessSync, constants, existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { errorCode, StartupError } from '../startup-error.ts';
import { migrate } from './migrate.ts';
import { sqliteDialect } from './sqlite-dialect.ts';
import type { Database, Tables } from './tables.ts';

const DATABASE_FILE = 'fairground.db';
const LOCK_FILE = 'fairground.lock';
/** The database holds the seeds of running matches. */
const OWNER_ONLY = 0o700;

function explain(error: unknown, folder: string): StartupError {
  if (error instanceof StartupError) return error;
  const code = errorCode(error);
  if (code === 'SQLITE_BUSY') {
    return new StartupError(
      `Another server is using the data folder ${folder}. Stop it, or choose another with --data-dir.`,
    );
  }
  if (code === 'SQLITE_NOTADB' || code === 'SQLITE_CORRUPT') {
    return new StartupError(
      `The database in ${folder} is damaged. Restore a copy, or choose another folder with --data-dir.`,
    );
  }
  const cause = code || String(error).replace(/\s+/g, ' ');
  return new StartupError(
    `Cannot write to the data folder ${folder} (${cause}). Make it writable, or choose another with --data-dir.`,
  );
}

/** Locks the data folder, and opens and migrates the database in it. */
export async function openSqlite(dataDir: string, workerFile: URL): Promise<Database> {
  const folder = resolve(dataDir);
  const file = join(folder, DATABASE_FILE);
  const writing = sqliteDialect(workerFile, { file, lockFile: join(folder, LOCK_FILE) });
  // A worker opens the file at its first query, which for the reader is after the migrations.
  const reading = sqliteDialect(workerFile, { file, lockFile: undefined });
  const writer = new Kysely<Tables>({ dialect: writing });
  const database: Database = {
    engine: 'sqlite',
    writer,
    urgent: writer,
    reader: new Kysely<Tables>({ dialect: reading }),
    async close() {
      // The last to close checkpoints, which only the writer may do.
      await reading.close();
      await writing.close();
    },
  };
  try {
    mkdirSync(folder, { recursive: true, mode: OWNER_ONLY });
    // SQLite would open a read-only file without a word, and fail at the first throw.
    for (const path of [folder, file].filter(existsSync)) accessSync(path, constants.W_OK);
    await migrate(database.writer, folder);
    return database;
  } catch (error) {
    await database.close();
    throw explain(error, folder);
  }
}
