import { auditEntrySchema, ERASED_NAME, LIMITS, type AuditEntry } from '@fairground/protocol';
import type { Db } from '../../db/tables.ts';
import { transact } from '../../db/transaction.ts';
import type { RouteServices } from '../route-services.ts';
import { mapInParts } from './search.ts';

/** What the admin's changes need of the server. */
export type AdminContext = Pick<RouteServices, 'catalog' | 'database' | 'clock' | 'calendar'>;

interface AuditedChange<Result> {
  action: AuditEntry['action'];
  /** The organiser who acts. Without one, it is the admin. */
  actor?: { id: string } | null;
  /** Never a real name, a password or a key. */
  subject?: string;
  detail?: string;
  /** Whose names the entry holds, so that erasing one of them can clear it. */
  playerIds?: string[];
  /** What `audited` resolves with. */
  result?: Result;
}

/**
 * Runs a change that every node must look at, in one transaction, which is run again after a deadlock with a room's
 * commit. Raising the revision first makes such changes on all nodes take turns.
 */
export function revise<Result>(
  { database }: Pick<AdminContext, 'database'>,
  change: (db: Db, revision: number) => Promise<Result>,
): Promise<Result> {
  return transact(database.writer, async (db) => {
    const { revision } = await db
      .updateTable('admin_state')
      .set((eb) => ({ revision: eb('revision', '+', 1) }))
      .returning('revision')
      .executeTakeFirstOrThrow();
    return change(db, revision);
  });
}

/** Makes a change as `revise` does, and logs it. */
export function audited<Result>(
  admin: AdminContext,
  change: (db: Db) => Promise<AuditedChange<Result> & { result: Result }>,
): Promise<Result>;
export function audited(
  admin: AdminContext,
  change: (db: Db) => Promise<AuditedChange<never>>,
): Promise<void>;
export function audited(
  admin: AdminContext,
  change: (db: Db) => Promise<AuditedChange<unknown>>,
): Promise<unknown> {
  return revise(admin, async (db, revision) => {
    const { playerIds = [], actor, result, ...entry } = await change(db);
    await db
      .insertInto('audit_log')
      .values({
        ...entry,
        id: revision,
        at: admin.clock.now(),
        player_ids: playerIds.join(' '),
        actor_id: actor?.id,
      })
      .execute();
    const newestUnwanted = db
      .selectFrom('audit_log')
      .select('id')
      .orderBy('id', 'desc')
      .limit(1)
      .offset(LIMITS.auditEntries);
    await db.deleteFrom('audit_log').where('id', '<=', newestUnwanted).execute();
    return result;
  });
}

/** The newest first. */
export async function readAudit(db: Db): Promise<AuditEntry[]> {
  const rows = await db
    .selectFrom('audit_log')
    .leftJoin('players', 'players.id', 'actor_id')
    .leftJoin('logins', 'logins.player_id', 'actor_id')
    .select(['audit_log.id', 'at', 'action', 'subject', 'detail', 'actor_id', 'name', 'username'])
    .orderBy('audit_log.id', 'desc')
    .execute();
  return mapInParts(rows, ({ actor_id: id, name, username, ...row }) =>
    auditEntrySchema.parse({
      ...row,
      at: new Date(row.at).toISOString(),
      actor: id && { id, name: name ?? ERASED_NAME, username },
    }),
  );
}
