import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { errorCode, StartupError } from '../../common/startup-error.ts';
import { applyMigrations } from '../../db/migrate.ts';
import type { DatabaseSettings } from '../../db/open.ts';
import { DATABASE_FILE, refuseLostDatabase } from '../../db/sqlite/damage.ts';
import { explainSqlite, prepareFolder, sqliteSetup, withSqlite } from '../../db/sqlite/open.ts';
import { IN_USE, StorageError, WORKER_FAILED } from '../../common/storage-error.ts';
import type { Database, Db } from '../../db/tables.ts';

/** Leases belong to running processes, so they are never copied. */
export const LEASES = 'nodes';

/** One connection to where an arcade's data is, or is to go. It has not been migrated. */
export interface Target {
  engine: Database['engine'];
  db: Db;
  /** For messages. */
  name: string;
  sqliteWorker: URL;
}

/** `read` works beside a running server. `drain` and `fill` keep servers out, and only `fill` creates anything. */
type Purpose = 'read' | 'drain' | 'fill';
type Work<Result> = (target: Target) => Promise<Result>;

/** The tables that these migrations make, with their columns. A shared database can hold others, which are not ours. */
export function tablesAt(migrations: string[], sqliteWorker: URL): Promise<Map<string, string[]>> {
  return withSqlite(sqliteWorker, { file: ':memory:', lockFile: ':memory:' }, async (db) => {
    await applyMigrations(db, { only: migrations });
    const tables = await db.introspection.getTables();
    return new Map(
      tables
        .filter(({ isView }) => !isView)
        .map(({ name, columns }) => [name, columns.map((column) => column.name)]),
    );
  });
}

function inUse(name: string): StartupError {
  return new StartupError(`A server is running on ${name}. Nothing was changed. Stop it first.`);
}

async function atPostgres<Result>(
  url: string,
  sqliteWorker: URL,
  purpose: Purpose,
  work: Work<Result>,
): Promise<Result> {
  const { describePostgres, explainPostgres, serverLock, withPostgres } =
    await import('../../db/postgres/open.ts');
  const name = describePostgres(url);
  const lock = serverLock(url, false);
  try {
    if (purpose !== 'read') await lock.hold();
    return await withPostgres(url, (db) => work({ engine: 'postgres', db, name, sqliteWorker }));
  } catch (error) {
    // In a move, the other end is SQLite, and explains its own failures.
    if (errorCode(error) === WORKER_FAILED) throw explainSqlite(error, '');
    if (!(error instanceof StorageError) || error.code.startsWith('SQLITE')) throw error;
    throw error.code === IN_USE ? inUse(name) : explainPostgres(error, url);
  } finally {
    await lock.release();
  }
}

/** Makes the folder. The returned function takes away what has been made since. */
function prepareWithUndo(folder: string): () => void {
  const created = prepareFolder(folder);
  const before = readdirSync(folder);
  const isNew = (file: string): boolean => file.startsWith('fairground.') && !before.includes(file);
  return () => {
    if (created) rmSync(created, { recursive: true });
    else if (isNew(DATABASE_FILE))
      for (const file of readdirSync(folder).filter(isNew)) rmSync(join(folder, file));
  };
}

async function atSqlite<Result>(
  folder: string,
  sqliteWorker: URL,
  purpose: Purpose,
  work: Work<Result>,
): Promise<Result> {
  const name = `the data folder ${folder}`;
  const setup = sqliteSetup(folder, purpose === 'read' ? 'reader' : 'writer');
  let undo: (() => void) | undefined;
  try {
    refuseLostDatabase(folder);
    if (purpose === 'fill') undo = prepareWithUndo(folder);
  } catch (error) {
    throw explainSqlite(error, folder);
  }
  if (purpose !== 'fill' && !existsSync(setup.file))
    throw new StartupError(`There is no arcade in ${name}. Check --data-dir or --database-url.`);
  try {
    return await withSqlite(sqliteWorker, setup, (db) => work({ engine: 'sqlite', db, name, sqliteWorker }));
  } catch (error) {
    if (errorCode(error) === 'SQLITE_BUSY' && purpose !== 'read') throw inUse(name);
    undo?.();
    throw error instanceof StorageError ? explainSqlite(error, folder) : error;
  }
}

/** Keeps servers out of a data folder, without opening its database. */
export async function whileLocked<Result>(
  folder: string,
  sqliteWorker: URL,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    prepareFolder(folder);
    return await withSqlite(sqliteWorker, { ...sqliteSetup(folder, 'writer'), file: ':memory:' }, work);
  } catch (error) {
    if (errorCode(error) === 'SQLITE_BUSY') throw inUse(`the data folder ${folder}`);
    throw error instanceof StorageError ? explainSqlite(error, folder) : error;
  }
}

/** Runs work on the database that the settings name. Its failures come out as StartupErrors. */
export function withTarget<Result>(
  { dataDir, databaseUrl }: Omit<DatabaseSettings, 'redisUrl'>,
  sqliteWorker: URL,
  purpose: Purpose,
  work: Work<Result>,
): Promise<Result> {
  return databaseUrl === undefined
    ? atSqlite(resolve(dataDir), sqliteWorker, purpose, work)
    : atPostgres(databaseUrl, sqliteWorker, purpose, work);
}
