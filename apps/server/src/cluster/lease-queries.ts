import { randomId } from '@fairground/protocol';
import { sql, type Expression } from 'kysely';
import { LOCKS } from '../db/postgres/lock.ts';
import type { Db, Tables } from '../db/tables.ts';

/** Leases go by the database's clock, so the nodes' own need not agree. Only PostgreSQL has a cluster. */
const NOW = sql<number>`(extract(epoch from statement_timestamp()) * 1000)::bigint`;

export const LEASE_MS = 3000;
const NEW_EXPIRY = sql<number>`${NOW} + ${sql.lit(LEASE_MS)}`;
/** A lease that ends far ahead was taken before the clock was set back. It must not hold a dead node's rooms until then. */
const IS_HELD = sql<boolean>`(expires_at - ${NOW} between 1 and ${sql.lit(2 * LEASE_MS)})`;

/** Null for the lease of an older release, which has no lock and can only run out. */
const LOCK_KEY = sql`substring(lease from '@([0-9]+)$')::int`;

export type LeaseRow = Tables['nodes'];

/** A lease's id ends in the key of its node's `ProcessLock`. */
export function newLeaseId(lockKey: number): string {
  return `${randomId()}@${lockKey}`;
}

/** Clears away the node's own last lease, so that its rooms need not wait for that to run out. */
export async function insertLease(db: Db, row: Omit<LeaseRow, 'expires_at'>): Promise<void> {
  await db
    .deleteFrom('nodes')
    .where((eb) => eb.or([eb('node', '=', row.node), eb.not(IS_HELD)]))
    .execute();
  await db
    .insertInto('nodes')
    .values({ ...row, expires_at: NEW_EXPIRY })
    .execute();
}

/** False if the lease has run out. */
export async function renewLease(
  db: Db,
  { lease, ...load }: Pick<LeaseRow, 'lease' | 'rooms' | 'sockets'>,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('nodes')
    .set({ ...load, expires_at: NEW_EXPIRY })
    .where('lease', '=', lease)
    .where(IS_HELD)
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

export async function deleteLease(db: Db, lease: string): Promise<void> {
  await db.deleteFrom('nodes').where('lease', '=', lease).execute();
}

/** Trying a lock takes it, but only until the statement ends. */
function isFree(lockKey: Expression<unknown>): Expression<boolean> {
  return sql`pg_try_advisory_xact_lock(${sql.lit(LOCKS.space)}, ${lockKey})`;
}

/** Ends each lease whose lock nobody holds, unless the caller has lost its own lock too. */
export async function deleteUnlockedLeases(db: Db, ownKey: number): Promise<void> {
  await db
    .deleteFrom('nodes')
    .where((eb) => eb.and([isFree(LOCK_KEY), eb.not(isFree(sql.lit(ownKey)))]))
    .execute();
}

/** The oldest node first. */
export function readLeases(db: Db): Promise<LeaseRow[]> {
  return db.selectFrom('nodes').selectAll().where(IS_HELD).orderBy('started_at').orderBy('node').execute();
}

/** In a random order, so that the nodes that survive share them out. */
export function readOrphans(db: Db, limit: number): Promise<{ id: string; epoch: number }[]> {
  return db
    .selectFrom('rooms')
    .leftJoin('nodes', (join) => join.onRef('lease', '=', 'owner').on(IS_HELD))
    .select(['id', 'epoch'])
    .where('lease', 'is', null)
    .orderBy(sql`random()`)
    .limit(limit)
    .execute();
}

/** The node that runs each room, or null for an orphan. A closed room is left out. */
export async function readOwners(db: Db, roomIds: string[]): Promise<Map<string, string | null>> {
  const rows = await db
    .selectFrom('rooms')
    .leftJoin('nodes', (join) => join.onRef('lease', '=', 'owner').on(IS_HELD))
    .select(['id', 'node'])
    .where('id', 'in', roomIds)
    .execute();
  return new Map(rows.map(({ id, node }) => [id, node]));
}
