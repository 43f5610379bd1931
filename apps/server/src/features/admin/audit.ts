import { auditEntrySchema, LIMITS, type AuditEntry } from '@fairground/protocol';
import type { Db } from '../../db/tables.ts';
import { transact } from '../../db/transaction.ts';
import type { RouteServices } from '../route-services.ts';
import { mapInParts } from './search.ts';

/** What the admin's changes need of the server. */
export type AdminContext = Pick<RouteServices, 'catalog' | 'database' | 'clock' | 'calendar'>;

interface AuditedChange {
  action: AuditEntry['action'];
  subject?: string;
  detail?: string;
  /** Whose names the entry holds, so that erasing one of them can clear it. */
  playerIds?: string[];
}

/**
 * Makes a change and logs it, in one transaction, which is run again after a deadlock with a room's commit. Raising the
 * revision first makes admins on all nodes take turns.
 */
export function audited(
  { database, clock }: AdminContext,
  change: (db: Db) => Promise<AuditedChange>,
): Promise<void> {
  return transact(database.writer, async (db) => {
    const { revision } = await db
      .updateTable('admin_state')
      .set((eb) => ({ revision: eb('revision', '+', 1) }))
      .returning('revision')
      .executeTakeFirstOrThrow();
    const { playerIds = [], ...deed } = await change(db);
    await db
      .insertInto('audit_log')
      .values({ ...deed, id: revision, at: clock.now(), player_ids: playerIds.join(' ') })
      .execute();
    await db
      .deleteFrom('audit_log')
      .where('id', '<=', revision - LIMITS.auditEntries)
      .execute();
  });
}

/** The newest first. */
export async function readAudit(db: Db): Promise<AuditEntry[]> {
  const rows = await db
    .selectFrom('audit_log')
    .select(['id', 'at', 'action', 'subject', 'detail'])
    .orderBy('id', 'desc')
    .execute();
  return mapInParts(rows, (row) => auditEntrySchema.parse({ ...row, at: new Date(row.at).toISOString() }));
}
