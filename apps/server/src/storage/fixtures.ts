import type { Write } from '../rooms/store.ts';
import type { Db } from './tables.ts';

/** Stores what tournament rooms report, in the transaction that holds the rest of their writes. */
export async function writeFixtures(db: Db, writes: Write[]): Promise<void> {
  // A bout keeps its first verdict, whether that came from its room or from a withdrawal.
  const undecided = db.updateTable('bouts').where('verdict', 'is', null);
  for (const write of writes) {
    if (write.type === 'fixtureOpened') {
      const { tournament, attempt } = write.fixture;
      const { numUpdatedRows } = await undecided
        .set({ room_id: write.roomId, match_id: write.matchId })
        .where((eb) =>
          eb.and({ tournament_id: tournament.id, round: tournament.round, slot: tournament.slot, attempt }),
        )
        .where('room_id', 'is', null)
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n)
        throw new Error('A tournament match has another room, or is already decided');
    } else if (write.type === 'fixtureProgress' || write.type === 'fixtureDecided') {
      const fields =
        write.type === 'fixtureDecided'
          ? { verdict: JSON.stringify(write.verdict), progress: null }
          : { progress: JSON.stringify(write.progress) };
      await undecided.set(fields).where('match_id', '=', write.matchId).execute();
    }
  }
}
