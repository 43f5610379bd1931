import { sql, type Insertable } from 'kysely';
import type { Db, Tables } from './tables.ts';

/** Keeps a statement well under the engines' limits on parameters. */
const ROWS_PER_STATEMENT = 500;

export async function inChunks<Row>(
  rows: Row[],
  query: (chunk: Row[]) => { execute(): Promise<unknown> },
): Promise<void> {
  for (let at = 0; at < rows.length; at += ROWS_PER_STATEMENT)
    await query(rows.slice(at, at + ROWS_PER_STATEMENT)).execute();
}

export function insertRows<Table extends keyof Tables>(
  db: Db,
  table: Table,
  rows: Insertable<Tables[Table]>[],
): Promise<void> {
  return inChunks(rows, (chunk) => db.insertInto<keyof Tables>(table).values(chunk));
}

/** Where a row with the same `key` is stored already, only its `update` columns change. */
export function upsertRows<Table extends keyof Tables, Row extends Insertable<Tables[Table]>>(
  db: Db,
  table: Table,
  rows: Row[],
  { key, update }: Record<'key' | 'update', (keyof Row & string)[]>,
): Promise<void> {
  // One statement may not upsert a row twice, so the last of each is kept.
  const latest = new Map(rows.map((row) => [key.map((column) => row[column]).join(' '), row]));
  return inChunks([...latest.values()], (chunk) => {
    const changes = Object.fromEntries(update.map((column) => [column, sql.ref(`excluded.${column}`)]));
    const target = sql.join(key.map((column) => sql.ref(column)));
    return db
      .insertInto<keyof Tables>(table)
      .values(chunk)
      .onConflict((conflict) => conflict.expression(target).doUpdateSet(changes));
  });
}
