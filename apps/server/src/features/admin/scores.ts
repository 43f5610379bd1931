import { HttpRefusal } from '../../common/http/http-errors.ts';
import { ALL_TIME, parseBoardKey, periodKeys } from '../leaderboards/boards.ts';
import type { Db, Tables } from '../../db/tables.ts';
import { toBest } from '../leaderboards/listings.ts';
import { audited, type AdminContext } from './audit.ts';
import { requirePlayer } from './players.ts';

/** No day or week reaches further back, in any time zone. */
const LONGEST_PERIOD_MS = 8 * 86_400_000;

/** Fills the place of a best that was removed, from the player's matches since the boards were last started afresh. */
async function promoteNextBest(db: Db, { calendar }: AdminContext, removed: Tables['bests']): Promise<void> {
  const { player_id, board, period } = removed;
  const { boards_since } = await db
    .selectFrom('admin_state')
    .select('boards_since')
    .executeTakeFirstOrThrow();
  const since = Math.max(boards_since ?? 0, period === ALL_TIME ? 0 : removed.ended_at - LONGEST_PERIOD_MS);
  const bestFirst = db
    .selectFrom('history')
    .selectAll()
    .where('player_id', '=', player_id)
    .where('board', '=', board)
    .where('ended_at', '>=', since)
    .where('score', 'is not', null)
    .orderBy('score', 'desc')
    .orderBy('time_ms')
    .orderBy('ended_at');
  const rows = await (period === ALL_TIME ? bestFirst.limit(1) : bestFirst).execute();
  const next = rows.find((row) => Object.values(periodKeys(calendar.at(row.ended_at))).includes(period));
  const best = next && toBest(next, period);
  if (!best) return;
  await db
    .insertInto('bests')
    .values(best)
    .onConflict((conflict) => conflict.columns(['player_id', 'period', 'board']).doNothing())
    .execute();
}

/** Takes a leaderboard's entry off every period. A rating has no next best: its player starts again as a newcomer. */
export function removeScore(admin: AdminContext, matchId: string, playerId: string): Promise<void> {
  return audited(admin, async (db) => {
    const { name } = await requirePlayer(db, playerId);
    const entry = { match_id: matchId, player_id: playerId };
    const bests = await db
      .deleteFrom('bests')
      .where((eb) => eb.and(entry))
      .returningAll()
      .execute();
    const rating = await db
      .deleteFrom('ratings')
      .where((eb) => eb.and(entry))
      .returningAll()
      .executeTakeFirst();
    const removed = bests[0] ?? rating;
    if (!removed) throw new HttpRefusal('not_found', 'That score is on no leaderboard.');
    await db
      .updateTable('history')
      .set({ board: null })
      .where((eb) => eb.and(entry))
      .execute();
    if (rating)
      await db
        .deleteFrom('opponents')
        .where('player_id', '=', playerId)
        .where('board', '=', rating.board)
        .execute();
    for (const best of bests) await promoteNextBest(db, admin, best);
    const score = 'rating' in removed ? Math.round(removed.rating) : 0 - removed.minus_score;
    return {
      action: 'removeScore',
      subject: name,
      detail: `${score} in ${parseBoardKey(removed.board).game}`,
      playerIds: [playerId],
    };
  });
}

/** Players keep their matches and replays, but no earlier match can come back onto a board. */
export function resetBoards(admin: AdminContext): Promise<void> {
  return audited(admin, async (db) => {
    await db.updateTable('admin_state').set({ boards_since: admin.clock.now() }).execute();
    await db.deleteFrom('bests').execute();
    await db.deleteFrom('ratings').execute();
    await db.deleteFrom('opponents').execute();
    return { action: 'resetBoards' };
  });
}
