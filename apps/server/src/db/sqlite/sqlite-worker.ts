// Runs SQLite off the main thread, so that waiting for the disk never delays a tick.
import Database from 'libsql';
import { LRUCache } from 'lru-cache';
import { pathToFileURL } from 'node:url';
import { parentPort } from 'node:worker_threads';
import { errorCode } from '../../common/startup-error.ts';
import type { Statement, WorkerReply, WorkerRequest } from './messages.ts';

const BUSY_TIMEOUT_MS = 5000;
/** The write-ahead log grows during a backup, and gives the rest back after it. */
const KEPT_LOG_BYTES = 16 * 1024 * 1024;
/** The driver is slow to free a statement's memory, so this is above the number of different ones in use. */
const CACHED_STATEMENTS = 1000;

// They come as arguments, since loading zod to check `workerData` would double this thread's memory.
const [file = '', lockFile] = process.argv.slice(2);
const statements = new LRUCache<string, Database.Statement<unknown[]>>({ max: CACHED_STATEMENTS });
let lock: Database.Database | undefined;
let database: Database.Database | undefined;

function open(): Database.Database {
  if (lockFile) {
    // An open transaction is a file lock that the system drops when the process dies, however it dies.
    lock ??= new Database(lockFile);
    if (!lock.inTransaction) lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
  }
  // This SQLite has a race between two connections that both write or checkpoint. A read-only one can do neither.
  const opened = new Database(lockFile ? file : `${pathToFileURL(file).href}?mode=ro`);
  opened.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  // Without fullfsync, macOS leaves a commit in the drive's cache, where a power cut loses it.
  if (lockFile)
    opened.exec(
      `PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = ${KEPT_LOG_BYTES}`,
    );
  return opened;
}

function execute({ sql, parameters, runs = 1 }: Statement): WorkerReply<unknown> {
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
  const reply: WorkerReply<unknown> = { rows: [], changes: 0 };
  if (statement.reader) reply.rows = statement.all([...parameters]);
  else {
    const width = parameters.length / runs;
    for (let run = 0; run < runs; run++)
      reply.changes += statement.run(parameters.slice(run * width, (run + 1) * width)).changes;
  }
  statements.set(sql, statement);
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
    for (const statement of request.before ?? []) execute(statement);
    parentPort?.postMessage(execute(request));
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    parentPort?.postMessage({ error: { code: errorCode(error), message } } satisfies WorkerReply<never>);
  }
});
