/** The code for a PostgreSQL database that another server holds. */
export const IN_USE = 'DATABASE_IN_USE';

/** The database did not do what was asked. The code is the engine's, such as SQLITE_FULL or 57014, or the system's. */
export class StorageError extends Error {
  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }
}
