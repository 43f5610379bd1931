import { sql } from 'kysely';
import { errorCode, StartupError } from '../../common/startup-error.ts';
import { appliedMigrations, applyMigrations, isFromNewerVersion } from '../../db/migrate.ts';
import type { Db } from '../../db/tables.ts';
import { damaged, fromNewerVersion, notABackup, type Header, type Lines, type Row } from './format.ts';
import { LEASES, tablesAt, type Target } from './target.ts';

/** One statement's worth: well under the engines' limits on parameters, and small in memory. */
const VALUES_PER_INSERT = 4000;
const CHARACTERS_PER_INSERT = 2_000_000;

/** What a server writes by merely starting. A database with nothing else in it is empty. */
const HOUSEKEEPING = [LEASES, 'admin_state'];

export interface Loaded {
  createdAt: string;
  rows: number;
  /** Where the data that it replaced is now. */
  kept?: string;
}

/** Gathers a table's rows into statements. */
class Inserter {
  private rows: Row[] = [];
  private characters = 0;

  constructor(
    private readonly db: Db,
    private readonly table: string,
    private readonly columns: string[],
  ) {}

  /** Says whether it is time to flush. */
  add(row: Row): boolean {
    if (row.length !== this.columns.length) throw damaged();
    this.rows.push(row);
    for (const value of row) if (typeof value === 'string') this.characters += value.length;
    return this.rows.length * row.length >= VALUES_PER_INSERT || this.characters >= CHARACTERS_PER_INSERT;
  }

  async flush(): Promise<void> {
    if (this.rows.length === 0) return;
    const columns = sql.join(this.columns.map((column) => sql.id(column)));
    const rows = sql.join(this.rows.splice(0).map((row) => sql`(${sql.join(row)})`));
    this.characters = 0;
    await sql`insert into ${sql.id(this.table)} (${columns}) values ${rows}`.execute(this.db);
  }
}

/** Moves PostgreSQL's tables to a new schema. Kysely's two migration tables are copied instead, since it would find them in any schema and not create them again. */
async function moveAside(db: Db, tables: string[], schema: string): Promise<void> {
  await db.schema.createSchema(schema).execute();
  for (const table of tables)
    await sql`alter table ${sql.id(table)} set schema ${sql.id(schema)}`.execute(db);
  for (const table of ['kysely_migration', 'kysely_migration_lock'])
    await sql`create table ${sql.id(schema, table)} as table ${sql.id(table)}`.execute(db);
}

/** Drops the tables of an arcade that nobody has used. Any other is refused, or moved to the schema `keepAs`. Says whether it was. */
async function clear({ db, name, sqliteWorker }: Target, keepAs: string | undefined): Promise<boolean> {
  const migrations = await appliedMigrations(db);
  if (migrations.length === 0) return false;
  const refusal = (advice: string): StartupError =>
    new StartupError(`There is already an arcade in ${name}. Nothing was changed. ${advice}`);
  if (isFromNewerVersion(migrations))
    throw refusal('It is from a newer Fairground. Choose an empty folder or database.');
  const tables = [...(await tablesAt(migrations, sqliteWorker)).keys()];
  let isUsed = false;
  for (const table of tables.filter((table) => !HOUSEKEEPING.includes(table)))
    isUsed ||= (await sql`select 1 from ${sql.id(table)} limit 1`.execute(db)).rows.length > 0;
  if (!isUsed) for (const table of tables) await db.schema.dropTable(table).execute();
  else if (keepAs) await moveAside(db, tables, keepAs);
  else throw refusal('Choose an empty folder or database, or restore with --replace, which keeps a copy.');
  await sql`delete from kysely_migration`.execute(db);
  return isUsed;
}

/** Makes the tables as they were when the backup was. */
async function prepare(target: Target, { migrations }: Header): Promise<Map<string, string[]>> {
  if (isFromNewerVersion(migrations)) throw fromNewerVersion();
  await applyMigrations(target.db, { only: migrations, inTransaction: true });
  return tablesAt(migrations, target.sqliteWorker);
}

async function fill(target: Target, lines: Lines): Promise<Loaded> {
  let header: Header | undefined;
  let awaited = new Map<string, string[]>();
  let inserter: Inserter | undefined;
  let rows = 0;
  let ended = false;
  for await (const some of lines) {
    for (const line of some) {
      if (ended) throw damaged();
      if (!header) {
        if (!('format' in line)) throw notABackup();
        header = line;
        awaited = await prepare(target, header);
        awaited.delete(LEASES);
      } else if (Array.isArray(line) && inserter) {
        rows++;
        if (inserter.add(line)) await inserter.flush();
      } else if ('table' in line && awaited.get(line.table)?.join() === line.columns.join()) {
        await inserter?.flush();
        awaited.delete(line.table);
        // A migration may have put first rows in it.
        await sql`delete from ${sql.id(line.table)}`.execute(target.db);
        inserter = new Inserter(target.db, line.table, line.columns);
      } else if ('rows' in line && line.rows === rows && awaited.size === 0) ended = true;
      else throw damaged();
    }
  }
  if (!header || !ended) throw damaged();
  await inserter?.flush();
  return { createdAt: header.createdAt, rows };
}

/** Fills an empty database and brings it up to date. It is one transaction, which a closed connection undoes. */
export async function load(target: Target, lines: Lines, keepAs?: string): Promise<Loaded> {
  await sql`begin`.execute(target.db);
  const isKept = await clear(target, keepAs);
  const loaded = await fill(target, lines).catch((error: unknown) => {
    throw isRejectedRow(error) ? damaged() : error;
  });
  await applyMigrations(target.db, { inTransaction: true });
  // PostgreSQL would plan the first queries as if the tables were empty.
  if (target.engine === 'postgres') await sql`analyze`.execute(target.db);
  await sql`commit`.execute(target.db);
  return isKept ? { ...loaded, kept: `the schema ${keepAs}` } : loaded;
}

/** Damage can make a row that the database rejects, before the checksum has been reached. */
function isRejectedRow(error: unknown): boolean {
  return /^(SQLITE_CONSTRAINT|SQLITE_MISMATCH|2[23]\w{3}$|42804$)/.test(errorCode(error));
}
