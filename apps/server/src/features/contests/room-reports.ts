import type { Db } from '../../db/tables.ts';
import type { Write } from '../../rooms/store.ts';
import { reportSchema } from './room-messages.ts';

export function isOpenedReport(write: Write): boolean {
  return write.type === 'policy' && write.report.kind === 'opened';
}

/** Stores what contests' rooms report, in the transaction that holds the rest of their writes. */
export async function writeReports(db: Db, writes: Write[]): Promise<void> {
  // A match keeps its first verdict, whether that came from its room or from a withdrawal.
  const undecided = db.updateTable('bouts').where('verdict', 'is', null);
  for (const write of writes) {
    if (write.type !== 'policy') continue;
    const report = reportSchema.parse(write.report);
    if (report.kind === 'opened') {
      const { tournament, attempt } = report.assignment;
      const { numUpdatedRows } = await undecided
        .set({ room_id: report.roomId, match_id: write.matchId })
        .where((eb) =>
          eb.and({ tournament_id: tournament.id, round: tournament.round, slot: tournament.slot, attempt }),
        )
        .where('room_id', 'is', null)
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) throw new Error("A contest's match has another room, or is already decided");
    } else {
      const fields =
        report.kind === 'decided'
          ? { verdict: JSON.stringify(report.verdict), progress: null }
          : { progress: JSON.stringify(report.progress) };
      await undecided.set(fields).where('match_id', '=', write.matchId).execute();
    }
  }
}
