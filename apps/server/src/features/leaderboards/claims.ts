import type { Database } from '../../db/tables.ts';
import { transact } from '../../db/transaction.ts';
import type { Claims } from '../replays/verifier.ts';
import { parseBoardKey, rerunKey } from './boards.ts';

/** Each match that reaches a leaderboard, the oldest first. */
export function leaderboardClaims({ reader, writer }: Database): Claims {
  const waiting = reader.selectFrom('bests').select('match_id').where('rerun', 'is', null);
  return {
    next: () => waiting.orderBy('ended_at').limit(1).executeTakeFirst(),
    async note(matchId, rerun) {
      const ranking = 'ranking' in rerun ? rerun.ranking : undefined;
      await transact(writer, async (db) => {
        const claims = await db
          .selectFrom('bests')
          .select(['board', 'seat'])
          .distinct()
          .where('match_id', '=', matchId)
          .execute();
        for (const { board, seat } of claims) {
          const score = ranking?.mode === parseBoardKey(board).mode ? ranking.scores[seat] : undefined;
          await db
            .updateTable('bests')
            .set({ rerun: score === undefined ? '' : rerunKey(score, ranking?.timeMs) })
            .where('match_id', '=', matchId)
            .where('board', '=', board)
            .where('seat', '=', seat)
            .execute();
        }
      });
    },
  };
}
