import { sql } from 'kysely';
import { z } from 'zod';
import { errorCode, StartupError } from '../../common/startup-error.ts';
import { appliedMigrations, isFromNewerVersion } from '../../db/migrate.ts';
import { isDamage } from '../../db/sqlite/damage.ts';
import type { Db } from '../../db/tables.ts';
import { FORMAT, rowSchema, type Lines } from './format.ts';
import { LEASES, tablesAt, type Target } from './target.ts';

const ROWS_PER_READ = 500;

type Page = Record<string, unknown>[];
type OnDamage = (table: string) => void;
/** The rowid that reading has reached in each order. The rows between the two are unread. */
type Unread = Record<'asc' | 'desc', number>;

async function* postgresPages({ db }: Target, table: string): AsyncGenerator<Page> {
  await sql`declare page no scroll cursor for select * from ${sql.table(table)}`.execute(db);
  const fetch = sql<Page[number]>`fetch ${sql.lit(ROWS_PER_READ)} from page`;
  for (let { rows } = await fetch.execute(db); rows.length > 0; { rows } = await fetch.execute(db))
    yield rows;
  await sql`close page`.execute(db);
}

/** Reads from one end of the unread rows. If it meets damage, it gives every row before that, and then throws. */
async function* sqliteRows(
  db: Db,
  table: string,
  order: 'asc' | 'desc',
  unread: Unread,
): AsyncGenerator<Page> {
  for (let limit = ROWS_PER_READ; ;) {
    try {
      const { rows } = await sql<Page[number]>`
        select rowid as _place, * from ${sql.table(table)}
        where rowid > ${unread.asc} and rowid < ${unread.desc}
        order by rowid ${sql.raw(order)} limit ${sql.lit(limit)}`.execute(db);
      if (rows.length === 0) return;
      unread[order] = z.int().parse(rows.at(-1)?._place);
      yield rows;
    } catch (error) {
      if (!isDamage(errorCode(error)) || limit === 1) throw error;
      limit = Math.ceil(limit / 2);
    }
  }
}

/** Of a damaged table, it gives the rows before the first damage and those after the last. */
async function* sqlitePages({ db }: Target, table: string, onDamage?: OnDamage): AsyncGenerator<Page> {
  const unread = { asc: Number.MIN_SAFE_INTEGER, desc: Number.MAX_SAFE_INTEGER };
  for (const order of ['asc', 'desc'] as const) {
    try {
      yield* sqliteRows(db, table, order, unread);
      return;
    } catch (error) {
      if (!onDamage || !isDamage(errorCode(error))) throw error;
      onDamage(table);
    }
  }
}

const ENGINES = {
  sqlite: { snapshot: sql`begin`, pages: sqlitePages },
  postgres: { snapshot: sql`begin isolation level repeatable read read only`, pages: postgresPages },
};

/**
 * Every table as it was at one instant. It takes no lock that a writer waits for. With `onDamage`, rows that SQLite
 * cannot read are left out. Without it, they end the dump.
 */
export async function* dump(target: Target, onDamage?: OnDamage): Lines {
  const { snapshot, pages } = ENGINES[target.engine];
  await snapshot.execute(target.db);
  const migrations = await appliedMigrations(target.db);
  if (migrations.length === 0)
    throw new StartupError(`There is no arcade in ${target.name}. Check --data-dir or --database-url.`);
  if (isFromNewerVersion(migrations))
    throw new StartupError(`The data in ${target.name} is from a newer Fairground. Use that version.`);
  yield [{ format: FORMAT.name, version: FORMAT.version, createdAt: new Date().toISOString(), migrations }];

  let rows = 0;
  for (const [table, columns] of await tablesAt(migrations, target.sqliteWorker)) {
    if (table === LEASES) continue;
    yield [{ table, columns }];
    for await (const page of pages(target, table, onDamage)) {
      rows += page.length;
      yield page.map((row) => rowSchema.parse(columns.map((column) => row[column])));
    }
  }
  // Nothing was written, and SQLite refuses to commit once it has met damage.
  await sql`rollback`.execute(target.db);
  yield [{ rows }];
}
