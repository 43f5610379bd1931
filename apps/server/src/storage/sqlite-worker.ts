// Runs SQLite off the main thread, so that waiting for the disk never delays a tick.
import Database from 'libsql';
import { pathToFileURL } from 'node:url';
import { parentPort } from 'node:worker_threads';
import { errorCode } from '../startup-error.ts';
import type { WorkerReply, WorkerRequest, WorkerSetup } from './sqlite-messages.ts';

const BUSY_TIMEOUT_MS = 5000;
/** The write-ahead log grows during a backup, and gives the rest back after it. */
const KEPT_LOG_BYTES = 16 * 1024 * 1024;
const CACHED_STATEMENTS = 200;

// They come as arguments, since loading zod to check `workerData` would double this thread's memory.
const [file = '', lockFile] = process.argv.slice(2);
const setup: WorkerSetup = { file, lockFile };
const statements = new Map<string, Database.Statement<unknown[]>>();
let lock: Database.Database | undefined;
let database: Database.Database | undefined;

function open(): Database.Database {
  if (setup.lockFile) {
    // An open transaction is a file lock that the system drops when the process dies, however it dies.
    lock ??= new Database(setup.lockFile);
    if (!lock.inTransaction) lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
  }
  // This SQLite has a race between two connections that both write or checkpoint. A read-only one can do neither.
  const opened = new Database(setup.lockFile ? setup.file : `${pathToFileURL(setup.file).href}?mode=ro`);
  opened.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  if (setup.lockFile)
    opened.exec(
      `PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = ${KEPT_LOG_BYTES}`,
    );
  return opened;
}

function execute(sql: string, parameters: readonly unknown[]): WorkerReply<unknown> {
  // The driver aborts the whole process on a value that it cannot bind.
  if (
    !parameters.every((value) => value === null || typeof value === 'string' || typeof value === 'number')
  ) {
    throw new TypeError('Only text, numbers and null can be bound');
  }
  database ??= open();
  // SQLite has already rolled back after some errors, such as a full disk.
  if (sql === 'rollback' && !database.inTransaction) return { rows: [], changes: 0 };

  // A statement that fails is not put back, since the driver leaves it half run.
  const statement = statements.get(sql) ?? database.prepare(sql);
  statements.delete(sql);
  const reply = statement.reader
    ? { rows: statement.all([...parameters]), changes: 0 }
    : { rows: [], changes: statement.run([...parameters]).changes };
  if (statements.size >= CACHED_STATEMENTS) statements.clear();
  statements.set(sql, statement);
  return reply;
}

parentPort?.on('message', (request: WorkerRequest) => {
  if (request === 'close') {
    // The driver keeps a connection, and its locks, until its statements have been collected.
    if (database?.inTransaction) database.exec('ROLLBACK');
    database?.close();
    lock?.close();
    parentPort?.close();
    return;
  }
  try {
    for (const { sql, parameters } of request.before ?? []) execute(sql, parameters);
    parentPort?.postMessage(execute(request.sql, request.parameters));
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    parentPort?.postMessage({ error: { code: errorCode(error), message } } satisfies WorkerReply<never>);
  }
});
