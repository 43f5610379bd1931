import { sql } from 'kysely';
import type { Listing } from '../../rooms/store.ts';
import { boardKey, periodKeys } from './boards.ts';
import type { Db, Tables } from '../../db/tables.ts';

function historyOf({ matchId, game, seats, ranking, at }: Listing): Tables['history'][] {
  const team = seats.length > 1 ? 'coop' : 'solo';
  // A person who plays with a bot is ranked with the bots.
  const players = seats.some(({ kind }) => kind === 'bot') ? 'bots' : 'people';
  return seats.flatMap(({ playerId }, seat) =>
    playerId === null
      ? []
      : {
          player_id: playerId,
          ended_at: at,
          match_id: matchId,
          seat,
          board: ranking ? boardKey({ game, mode: ranking.mode, team, players }) : null,
          score: ranking?.scores[seat] ?? null,
          time_ms: ranking?.timeMs ?? null,
        },
  );
}

/** The row of `bests` that a ranked match would make in a period. */
export function toBest(
  { board, score, time_ms, ...row }: Tables['history'],
  period: string,
): Omit<Tables['bests'], 'rerun'> | undefined {
  if (board === null || score === null) return undefined;
  return { ...row, board, period, minus_score: 0 - score, time_ms: time_ms ?? 0 };
}

/** Puts a finished match on its players' pages, and on the leaderboards where it beats their best. */
export async function writeListing(db: Db, listing: Listing): Promise<void> {
  await db
    .updateTable('matches')
    .set({ listed_ms: listing.durationMs })
    .where('id', '=', listing.matchId)
    .execute();
  const history = historyOf(listing);
  if (history.length > 0) await db.insertInto('history').values(history).execute();

  const periods = Object.values(periodKeys(listing));
  const bests = history.flatMap((row) => periods.flatMap((period) => toBest(row, period) ?? []));
  if (bests.length === 0) return;
  await db
    .insertInto('bests')
    .values(bests)
    .onConflict((conflict) =>
      conflict
        .columns(['player_id', 'period', 'board'])
        .doUpdateSet((eb) => ({
          minus_score: eb.ref('excluded.minus_score'),
          time_ms: eb.ref('excluded.time_ms'),
          ended_at: eb.ref('excluded.ended_at'),
          match_id: eb.ref('excluded.match_id'),
          seat: eb.ref('excluded.seat'),
          rerun: null,
        }))
        .where(sql<boolean>`(excluded.minus_score, excluded.time_ms) < (bests.minus_score, bests.time_ms)`),
    )
    .execute();
}
