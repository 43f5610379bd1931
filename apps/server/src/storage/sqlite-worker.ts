// Runs SQLite off the main thread, so that waiting for the disk never delays a tick.
import Database from 'libsql';
import { pathToFileURL } from 'node:url';
import { parentPort } from 'node:worker_threads';
import { errorCode } from '../startup-error.ts';
import type { WorkerReply, WorkerRequest, WorkerSetup } from './sqlite-messages.ts';

const BUSY_TIMEOUT_MS = 5000;
/** The write-ahead log grows during a backup, and gives the rest back after it. */
const KEPT_LOG_BYTES = 16 * 1024 * 1024;
/** The driver is slow to free a statement's memory, so this is above the number of different ones in use. */
const CACHED_STATEMENTS = 1000;
/** An insert of several rows that are nothing but parameters: its start, one row, and what it does on a conflict. */
const MANY_ROWS =
  /^(insert into [^?]+ values )(\(\?(?:, \?)*\))(?:, \2)+( on conflict (?!.* returning )[^?]+)?$/;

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
  // Without fullfsync, macOS leaves a commit in the drive's cache, where a power cut loses it.
  if (setup.lockFile)
    opened.exec(
      `PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = ${KEPT_LOG_BYTES}`,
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

  // Each number of rows would be another large statement. A transaction makes row by row the same as all at once.
  const [, start, row, onConflict = ''] = (database.inTransaction && MANY_ROWS.exec(sql)) || [];
  const text = row ? `${start}${row}${onConflict}` : sql;

  // A statement that fails is not put back, since the driver leaves it half run.
  const statement = statements.get(text) ?? database.prepare(text);
  statements.delete(text);
  const reply: WorkerReply<unknown> = { rows: [], changes: 0 };
  if (row) {
    const width = row.split(',').length;
    for (let at = 0; at < parameters.length; at += width)
      reply.changes += statement.run(parameters.slice(at, at + width)).changes;
  } else if (statement.reader) reply.rows = statement.all([...parameters]);
  else reply.changes = statement.run([...parameters]).changes;
  const [longestUnused = ''] = statements.keys();
  if (statements.size >= CACHED_STATEMENTS) statements.delete(longestUnused);
  statements.set(text, statement);
  return reply;
}

parentPort?.on('message', (request: WorkerRequest) => {
  if (request === 'close') {
    // A closed port still delivers what was queued, and the driver aborts the process if a closed connection is used.
    parentPort?.removeAllListeners('message');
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
