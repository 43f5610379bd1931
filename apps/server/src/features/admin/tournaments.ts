import { adminTournamentSchema, hasEnded, type AdminTournament } from '@fairground/protocol';
import { HttpRefusal } from '../../common/http-errors.ts';
import type { Db } from '../../db/tables.ts';
import { headerOf, readState, selectHeaders, writeState } from '../tournaments/rows.ts';
import { copyOf } from '../tournaments/state.ts';
import { end } from '../tournaments/advance.ts';
import { audited, type AdminContext } from './audit.ts';
import { mapInParts } from './search.ts';

/** Those that have not ended, unlisted ones too, the newest first. */
export async function readLiveTournaments(db: Db): Promise<AdminTournament[]> {
  const rows = await selectHeaders(db).where('ended_at', 'is', null).orderBy('created_at', 'desc').execute();
  return mapInParts(rows, (row) =>
    adminTournamentSchema.parse({ ...headerOf(row), createdAt: new Date(row.created_at).toISOString() }),
  );
}

export function cancelTournament(admin: AdminContext, id: string): Promise<void> {
  return audited(admin, async (db) => {
    const now = admin.clock.now();
    // This locks the row, as every change to a tournament does first.
    await db.updateTable('tournaments').set({ changed_at: now }).where('id', '=', id).execute();
    const before = await readState(db, id);
    if (!before) throw new HttpRefusal('tournament_not_found');
    if (hasEnded(before)) throw new HttpRefusal('wrong_phase', 'The tournament has ended already.');
    const state = copyOf(before);
    end(state, 'cancelled', now);
    await writeState(db, before, state, now);
    return { action: 'cancelTournament', subject: state.title, playerIds: [state.organiser.id] };
  });
}
