import { matchHeaderSchema } from '@fairground/protocol';
import type { Write } from '../../rooms/store.ts';
import { resultOf, type MatchRow } from '../replays/records.ts';
import type { Db } from '../../db/tables.ts';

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

/** Whether this is a score attack's run that ended early, while others on the same layout have yet to end. */
export async function revealsLiveLayout(db: Db, match: MatchRow): Promise<boolean> {
  const result = resultOf(match);
  if (match.origin !== 'tournament' || !result || result.reason === 'time') return false;
  const { layoutSeed } = matchHeaderSchema.parse(JSON.parse(match.header));
  const live = db.selectFrom('tournaments').select('id').where('status', 'in', ['running', 'paused']);
  const open = db.selectFrom('bouts').select('slot').where('verdict', 'is', null);
  const found = await open
    .where('tournament_id', 'in', live.where('layout_seed', '=', layoutSeed))
    .limit(1)
    .execute();
  return found.length > 0;
}
