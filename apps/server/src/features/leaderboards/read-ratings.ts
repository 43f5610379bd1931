import type { Leaderboard, LeaderboardEntry, Profile, RatingChange } from '@fairground/protocol';
import { sql, type SelectQueryBuilder } from 'kysely';
import { z } from 'zod';
import { parseBoardKey } from './boards.ts';
import { nextCursorOf } from '../../common/http/cursor.ts';
import { entryOf } from './bests.ts';
import type { Db, Tables } from '../../db/tables.ts';
import { playersOfGroup } from '../players/group-access.ts';
import { afterRest } from './glicko.ts';

type Row = Tables['ratings'] & Pick<Tables['players'], 'name' | 'bot'>;
type Rows = SelectQueryBuilder<Tables, 'ratings' | 'players', Row>;

/** The rank of the last entry on the page before. Ratings move both ways, so a cursor on the rating itself would not be stable. */
export const ratingCursorSchema = z.tuple([z.int32().min(0)]);

export interface RatingList {
  board: string;
  /** A group's id, to keep only its players. */
  group?: string;
  /** Keeps only those whose last duel was on this day, or in this week. */
  active?: { period: 'day' | 'week'; key: string };
}

function named(db: Db): Rows {
  return db
    .selectFrom('ratings')
    .innerJoin('players', 'players.id', 'ratings.player_id')
    .where('standing', 'is', null)
    .selectAll('ratings')
    .select(['players.name', 'players.bot']);
}

function inList(db: Db, { board, group, active }: RatingList): Rows {
  const everybody = named(db).where('board', '=', board);
  const all = group ? everybody.where('player_id', 'in', playersOfGroup(db, group)) : everybody;
  return active ? all.where(active.period, '=', active.key) : all;
}

async function rankOf(db: Db, list: RatingList, { provisional, rating, player_id }: Row): Promise<number> {
  const { ahead } = await inList(db, list)
    .where(sql<boolean>`(provisional, -rating, player_id) < (${sql.join([provisional, -rating, player_id])})`)
    .clearSelect()
    .select((eb) => eb.fn.countAll().as('ahead'))
    .executeTakeFirstOrThrow();
  return Number(ahead) + 1;
}

function toEntry(row: Row, rank: number, now: number): LeaderboardEntry {
  const { wins, draws, losses } = row;
  const deviation = Math.round(afterRest(row, now - row.ended_at).deviation);
  return {
    ...entryOf(row, rank),
    score: Math.round(row.rating),
    timeMs: null,
    verified: false,
    rating: { deviation, provisional: row.provisional === 1, wins, draws, losses },
  };
}

/** Established ratings, the highest first, and then provisional ones. A page `around` a player who has none is empty. */
export async function readRatings(
  db: Db,
  list: RatingList,
  page: { limit: number; after: number | undefined; around: string | undefined },
  now: number,
): Promise<Leaderboard> {
  const { limit, after, around } = page;
  let skipped = after ?? 0;
  if (around && after === undefined) {
    const own = await inList(db, list).where('player_id', '=', around).executeTakeFirst();
    if (!own) return { entries: [], nextCursor: null };
    skipped = Math.max(0, (await rankOf(db, list, own)) - 1 - Math.floor(limit / 2));
  }
  const rows = await inList(db, list)
    .orderBy('provisional')
    .orderBy('rating', 'desc')
    .orderBy('player_id')
    .limit(limit + 1)
    .offset(skipped)
    .execute();
  return {
    entries: rows.slice(0, limit).map((row, index) => toEntry(row, skipped + index + 1, now)),
    nextCursor: nextCursorOf(rows, limit, () => [skipped + limit]),
  };
}

export async function readPlayerRatings(db: Db, playerId: string, now: number): Promise<Profile['ratings']> {
  const rows = await named(db).where('player_id', '=', playerId).orderBy('board').execute();
  return Promise.all(
    rows.map(async (row) => ({
      ...parseBoardKey(row.board),
      ...toEntry(row, await rankOf(db, { board: row.board }, row), now),
    })),
  );
}

/** None for a match that was not rated. */
export async function readRatingChanges(db: Db, matchIds: string[]): Promise<RatingChange[]> {
  if (matchIds.length === 0) return [];
  const rows = await db
    .selectFrom('rating_changes')
    .selectAll()
    .where('match_id', 'in', matchIds)
    .orderBy('seat')
    .execute();
  return rows.map((row) => ({
    matchId: row.match_id,
    seat: row.seat,
    before: row.old_rating,
    after: row.new_rating,
    provisional: row.provisional === 1,
  }));
}
