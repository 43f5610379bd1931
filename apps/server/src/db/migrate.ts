import { Migrator, sql } from 'kysely';
import { StartupError } from '../common/startup-error.ts';
import { MIGRATIONS } from './migrations/index.ts';
import type { Db } from './tables.ts';

/** In order. Empty for a new database. */
export async function appliedMigrations(db: Db): Promise<string[]> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some(({ name }) => name === 'kysely_migration')) return [];
  const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
  return rows.map(({ name }) => name).sort();
}

export function isFromNewerVersion(migrations: string[]): boolean {
  return migrations.some((name) => !Object.hasOwn(MIGRATIONS, name));
}

interface Scope {
  /** All of them, unless given. */
  only?: string[];
  /** The caller has already begun a transaction on this connection. */
  inTransaction?: boolean;
}

export async function applyMigrations(db: Db, { only, inTransaction }: Scope = {}): Promise<void> {
  const wanted = Object.entries(MIGRATIONS).filter(([name]) => only?.includes(name) ?? true);
  const provider = { getMigrations: () => Promise.resolve(Object.fromEntries(wanted)) };
  const { error } = await new Migrator({
    db,
    provider,
    disableTransactions: inTransaction,
  }).migrateToLatest();
  if (error instanceof Error) throw error;
}

/** Brings the tables up to date, in one transaction. `place` names the database in an error. */
export async function migrate(db: Db, place: string): Promise<void> {
  if (isFromNewerVersion(await appliedMigrations(db))) {
    throw new StartupError(
      `The data in ${place} is from a newer Fairground. Upgrade, or restore a backup that this version made.`,
    );
  }
  await applyMigrations(db);
}
