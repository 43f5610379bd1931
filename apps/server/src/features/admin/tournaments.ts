import { adminTournamentSchema, type AdminTournament } from '@fairground/protocol';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import type { Db } from '../../db/tables.ts';
import { headerOf, selectHeaders } from '../contests/rows.ts';
import { audited, type AdminContext } from './audit.ts';
import { mapInParts } from './search.ts';

/** The contests of every kind that have not ended, unlisted ones too, the newest first. */
export async function readLiveTournaments(db: Db): Promise<AdminTournament[]> {
  const rows = await selectHeaders(db).where('ended_at', 'is', null).orderBy('created_at', 'desc').execute();
  return mapInParts(rows, (row) =>
    adminTournamentSchema.parse({ ...headerOf(row), createdAt: new Date(row.created_at).toISOString() }),
  );
}

export function cancelTournament(admin: AdminContext, id: string): Promise<void> {
  return audited(admin, async (db) => {
    const row = await selectHeaders(db).where('id', '=', id).executeTakeFirst();
    if (!row) throw new HttpRefusal('tournament_not_found');
    const now = admin.clock.now();
    const { numUpdatedRows } = await db
      .updateTable('tournaments')
      .set({ status: 'cancelled', ended_at: now, changed_at: now, between_rounds: 0, next_round_at: null })
      .where('id', '=', id)
      .where('ended_at', 'is', null)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) throw new HttpRefusal('wrong_phase', 'The tournament has ended already.');
    return { action: 'cancelTournament', subject: row.title, playerIds: [row.organiser_id] };
  });
}
