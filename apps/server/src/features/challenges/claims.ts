import type { Database } from '../../db/tables.ts';
import type { Claims } from '../replays/verifier.ts';

/** Each finished match of an attempt. */
export function attemptClaims({ reader, writer }: Database): Claims {
  const waiting = reader.selectFrom('attempt_matches').select('match_id').where('verified', 'is', null);
  return {
    next: () => waiting.limit(1).executeTakeFirst(),
    async note(matchId, rerun) {
      const verified = Number('ranking' in rerun);
      await writer.updateTable('attempt_matches').set({ verified }).where('match_id', '=', matchId).execute();
    },
  };
}
