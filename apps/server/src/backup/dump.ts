import { sql } from 'kysely';
import { z } from 'zod';
import { StartupError } from '../startup-error.ts';
import { appliedMigrations, isFromNewerVersion } from '../storage/migrate.ts';
import { FORMAT, rowSchema, type Lines } from './format.ts';
import { LEASES, tablesAt, type Site } from './site.ts';

const ROWS_PER_READ = 500;

type Page = Record<string, unknown>[];

async function* postgresPages({ db }: Site, table: string): AsyncGenerator<Page> {
  await sql`declare page no scroll cursor for select * from ${sql.table(table)}`.execute(db);
  const fetch = sql<Page[number]>`fetch ${sql.lit(ROWS_PER_READ)} from page`;
  for (let { rows } = await fetch.execute(db); rows.length > 0; { rows } = await fetch.execute(db))
    yield rows;
  await sql`close page`.execute(db);
}

async function* sqlitePages({ db }: Site, table: string): AsyncGenerator<Page> {
  for (let after = Number.MIN_SAFE_INTEGER; ;) {
    const { rows } = await sql<Page[number]>`
      select rowid as _place, * from ${sql.table(table)}
      where rowid > ${after} order by rowid limit ${sql.lit(ROWS_PER_READ)}`.execute(db);
    if (rows.length === 0) return;
    yield rows;
    after = z.int().parse(rows.at(-1)?._place);
  }
}

const ENGINES = {
  sqlite: { snapshot: sql`begin`, pages: sqlitePages },
  postgres: { snapshot: sql`begin isolation level repeatable read read only`, pages: postgresPages },
};

/** Every table as it was at one instant. It takes no lock that a writer waits for. */
export async function* dump(site: Site): Lines {
  const { snapshot, pages } = ENGINES[site.engine];
  await snapshot.execute(site.db);
  const migrations = await appliedMigrations(site.db);
  if (migrations.length === 0)
    throw new StartupError(`There is no arcade in ${site.name}. Check --data-dir or --database-url.`);
  if (isFromNewerVersion(migrations))
    throw new StartupError(`The data in ${site.name} is from a newer Fairground. Use that version.`);
  yield [{ format: FORMAT.name, version: FORMAT.version, createdAt: new Date().toISOString(), migrations }];

  let rows = 0;
  for (const [table, columns] of await tablesAt(migrations, site.sqliteWorker)) {
    if (table === LEASES) continue;
    yield [{ table, columns }];
    for await (const page of pages(site, table)) {
      rows += page.length;
      yield page.map((row) => rowSchema.parse(columns.map((column) => row[column])));
    }
  }
  await sql`commit`.execute(site.db);
  yield [{ rows }];
}
