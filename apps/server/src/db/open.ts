import type { Settings } from '../settings.ts';
import { openSqlite } from './sqlite/open.ts';
import type { Database } from './tables.ts';

export type DatabaseSettings = Pick<Settings, 'dataDir' | 'databaseUrl' | 'redisUrl'>;

/** Opens and migrates the database that the settings name, and keeps other servers off it. */
export async function openDatabase(settings: DatabaseSettings, sqliteWorker: URL): Promise<Database> {
  if (settings.databaseUrl === undefined) return openSqlite(settings.dataDir, sqliteWorker);
  // The driver costs time and memory to load, even if it is never used.
  const { openPostgres } = await import('./postgres/open.ts');
  return openPostgres(settings.databaseUrl, settings.redisUrl !== undefined);
}
