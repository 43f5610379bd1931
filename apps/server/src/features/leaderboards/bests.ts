import type { Leaderboard, LeaderboardEntry, Profile } from '@fairground/protocol';
import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { z } from 'zod';
import { ALL_TIME, parseBoardKey, rerunKey } from './boards.ts';
import { nextCursorOf } from '../../common/http/cursor.ts';
import type { Db, Tables } from '../../db/tables.ts';
import { playersOfGroup } from '../players/group-access.ts';

/** The higher score, then the shorter time, then the earlier match. */
const ORDER = ['minus_score', 'time_ms', 'ended_at', 'player_id'] as const;

type Row = Tables['bests'] & Pick<Tables['players'], 'name' | 'bot'>;
type Place = [minusScore: number, timeMs: number, endedAt: number, playerId: string];

/** The rank and place of the last entry on the page before. */
export const boardCursorSchema = z.tuple([z.int(), z.int(), z.int(), z.int(), z.string()]);

interface List {
  board: string;
  period: string;
  /** A group's id, to keep only its players. */
  group?: string;
}

function placeOf(row: Row): Place {
  return [row.minus_score, row.time_ms, row.ended_at, row.player_id];
}

function compared(operator: '<' | '>' | '>=', place: Place): RawBuilder<boolean> {
  return sql`(${sql.join(ORDER.map((column) => sql.ref(column)))}) ${sql.raw(operator)} (${sql.join(place)})`;
}

function named(db: Db): SelectQueryBuilder<Tables, 'bests' | 'players', Row> {
  return db
    .selectFrom('bests')
    .innerJoin('players', 'players.id', 'bests.player_id')
    .where('standing', 'is', null)
    .selectAll('bests')
    .select(['players.name', 'players.bot']);
}

function inList(
  db: Db,
  { board, period, group }: List,
  direction: 'asc' | 'desc' = 'asc',
): ReturnType<typeof named> {
  const all = named(db).where('period', '=', period).where('board', '=', board);
  const rows = group ? all.where('player_id', 'in', playersOfGroup(db, group)) : all;
  return ORDER.reduce((query, column) => query.orderBy(column, direction), rows);
}

/** Counting the higher scores apart from the ties lets most of the count run along the index, comparing nothing. */
async function rankOf(db: Db, row: Row): Promise<number> {
  const count = db
    .selectFrom('bests')
    .select((eb) => eb.fn.countAll().as('count'))
    .where('period', '=', row.period)
    .where('board', '=', row.board);
  // Banned players are few, so this starts from them and not from the list.
  const bannedAhead = db
    .selectFrom('players')
    .select((eb) => eb.fn.countAll().as('count'))
    .where('standing', 'is not', null)
    .where((eb) =>
      eb.exists(
        eb
          .selectFrom('bests')
          .select('seat')
          .whereRef('player_id', '=', 'players.id')
          .where('period', '=', row.period)
          .where('board', '=', row.board)
          .where(compared('<', placeOf(row))),
      ),
    );
  const { higher, tied, unseen } = await db
    .selectNoFrom([
      count.where('minus_score', '<', row.minus_score).as('higher'),
      count
        .where('minus_score', '=', row.minus_score)
        .where(compared('<', placeOf(row)))
        .as('tied'),
      bannedAhead.as('unseen'),
    ])
    .executeTakeFirstOrThrow();
  return Number(higher) + Number(tied) - Number(unseen) + 1;
}

async function rankInGroup(db: Db, list: List, row: Row): Promise<number> {
  const { ahead } = await inList(db, list)
    .where(compared('<', placeOf(row)))
    .clearOrderBy()
    .clearSelect()
    .select((eb) => eb.fn.countAll().as('ahead'))
    .executeTakeFirstOrThrow();
  return Number(ahead) + 1;
}

/** What an entry holds on every board, of scores or of ratings. */
export function entryOf(
  row: Pick<Row, 'player_id' | 'name' | 'bot' | 'match_id' | 'ended_at'>,
  rank: number,
): Omit<LeaderboardEntry, 'score' | 'timeMs' | 'verified'> {
  const endedAt = new Date(row.ended_at).toISOString();
  return {
    rank,
    playerId: row.player_id,
    name: row.name,
    bot: row.bot === 1,
    matchId: row.match_id,
    endedAt,
  };
}

function toEntry(row: Row, rank: number): LeaderboardEntry {
  const score = 0 - row.minus_score;
  return {
    ...entryOf(row, rank),
    score,
    timeMs: row.time_ms || null,
    verified: row.rerun === rerunKey(score, row.time_ms),
  };
}

/** Give it one row more than the limit, if there is one. */
function toPage(rows: Row[], firstRank: number, limit: number): Leaderboard {
  return {
    entries: rows.slice(0, limit).map((row, index) => toEntry(row, firstRank + index)),
    nextCursor: nextCursorOf(rows, limit, (last) => [firstRank + limit - 1, ...placeOf(last)]),
  };
}

export async function readLeaderboard(
  db: Db,
  list: List,
  limit: number,
  after?: z.infer<typeof boardCursorSchema>,
): Promise<Leaderboard> {
  const query = inList(db, list).limit(limit + 1);
  if (!after) return toPage(await query.execute(), 1, limit);
  const [rank, ...place] = after;
  return toPage(await query.where(compared('>', place)).execute(), rank + 1, limit);
}

/** Empty if the player is not on the list. */
export async function readLeaderboardAround(
  db: Db,
  list: List,
  limit: number,
  playerId: string,
): Promise<Leaderboard> {
  const own = await inList(db, list).clearOrderBy().where('player_id', '=', playerId).executeTakeFirst();
  if (!own) return toPage([], 1, limit);
  const above = await inList(db, list, 'desc')
    .where(compared('<', placeOf(own)))
    .limit(Math.floor(limit / 2))
    .execute();
  const rest = await inList(db, list)
    .where(compared('>=', placeOf(own)))
    .limit(limit + 1 - above.length)
    .execute();
  const rank = await (list.group ? rankInGroup(db, list, own) : rankOf(db, own));
  return toPage([...above.toReversed(), ...rest], rank - above.length, limit);
}

export async function readBests(db: Db, playerId: string): Promise<Profile['bests']> {
  const rows = await named(db)
    .where('player_id', '=', playerId)
    .where('period', '=', ALL_TIME)
    .orderBy('board')
    .execute();
  return Promise.all(
    rows.map(async (row) => ({ ...parseBoardKey(row.board), ...toEntry(row, await rankOf(db, row)) })),
  );
}
