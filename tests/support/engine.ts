import { inject, test } from 'vitest';
import { createDatabase } from './postgres.ts';

/** `npm run test:cluster` runs some of the ordinary tests again, with this set. */
export const ON_POSTGRES = process.env.TEST_ENGINE === 'postgres';

/** For a test of SQLite itself, in a file that runs on both engines. */
export const sqliteTest = ON_POSTGRES ? () => {} : test;

/** The URL of an empty database, on the PostgreSQL that all of `npm run test:cluster` shares. Never stop that one. */
export function freshDatabaseUrl() {
  return createDatabase(inject('postgresUrl'));
}
