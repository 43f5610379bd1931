import type { LiveCatalog } from '../catalog/live-catalog.ts';
import { matchHeaderSchema, type History } from '@fairground/protocol';
import { sql } from 'kysely';
import { z } from 'zod';
import { readRatingChanges } from './read-ratings.ts';
import { nextCursorOf } from '../../common/http/cursor.ts';
import { readMatches, resultOf } from '../replays/records.ts';
import { PRUNED, type Db } from '../../db/tables.ts';

export const historyCursorSchema = z.tuple([z.int(), z.string()]);

/** A player's listed matches, the newest first. */
export async function readHistory(
  db: Db,
  catalog: Pick<LiveCatalog, 'builtIn'>,
  playerId: string,
  limit: number,
  before?: z.infer<typeof historyCursorSchema>,
): Promise<History> {
  const all = db.selectFrom('history').selectAll().where('player_id', '=', playerId);
  const rows = await (before ? all.where(sql<boolean>`(ended_at, match_id) < (${sql.join(before)})`) : all)
    .orderBy('ended_at', 'desc')
    .orderBy('match_id', 'desc')
    .limit(limit + 1)
    .execute();
  const page = rows.slice(0, limit);
  const ids = page.map((row) => row.match_id);
  const matches = await readMatches(db, catalog, ids);
  const changes = await readRatingChanges(db, ids);
  return {
    matches: page.flatMap(({ match_id: matchId, seat, ended_at }) => {
      const match = matches.find(({ id }) => id === matchId);
      const result = match && resultOf(match);
      if (!match || !result) return [];
      const { game, options } = matchHeaderSchema.parse(JSON.parse(match.header));
      const endedAt = new Date(ended_at).toISOString();
      return {
        matchId,
        game,
        options,
        seat,
        seats: match.seats,
        result,
        endedAt,
        hasReplay: match.pruned === PRUNED.nothing && match.watchable === 1,
        ratingChange: changes.find((change) => change.matchId === matchId && change.seat === seat),
      };
    }),
    nextCursor: nextCursorOf(rows, limit, (last) => [last.ended_at, last.match_id]),
  };
}
