/** The code for a PostgreSQL database that another server holds. */
export const IN_USE = 'DATABASE_IN_USE';
/** The code for a thread that could not run SQLite at all. */
export const WORKER_FAILED = 'SQLITE_WORKER_FAILED';

/** The database did not do what was asked. The code is the engine's, such as SQLITE_FULL or 57014, or the system's. */
export class StorageError extends Error {
  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }
}

/** SQLite's codes, and PostgreSQL's classes 22 and 23, for data that breaks a constraint or a limit. */
const REFUSED_DATA = /^(SQLITE_(CONSTRAINT|TOOBIG|MISMATCH)|2[23]\w{3}$)/;

/** Whether the fault is in what was written, so that the same write would fail again. */
export function isRefusedWrite(error: unknown): boolean {
  return error instanceof StorageError && REFUSED_DATA.test(error.code);
}
