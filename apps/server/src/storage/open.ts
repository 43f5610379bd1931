import type { Settings } from '../settings.ts';
import { openPostgres } from './postgres.ts';
import { openSqlite } from './sqlite.ts';
import type { Database } from './tables.ts';

export type DatabaseSettings = Pick<Settings, 'dataDir' | 'databaseUrl' | 'redisUrl'>;

/** Opens and migrates the database that the settings name, and keeps other servers off it. */
export function openDatabase(settings: DatabaseSettings, sqliteWorker: URL): Promise<Database> {
  if (settings.databaseUrl === undefined) return openSqlite(settings.dataDir, sqliteWorker);
  return openPostgres(settings.databaseUrl, settings.redisUrl !== undefined);
}
