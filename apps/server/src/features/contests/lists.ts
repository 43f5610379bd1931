import {
  ERASED_NAME,
  refuse,
  type ContestKindName,
  type ContestSummary,
  type Reply,
  type TournamentsQuery,
} from '@fairground/protocol';
import type { SelectQueryBuilder } from 'kysely';
import { BAD_CURSOR, createdPlaceSchema, nextCursorOf, parseCursor } from '../../common/http/cursor.ts';
import type { Db, Tables } from '../../db/tables.ts';
import { publicName } from '../players/public-name.ts';
import { headerOf, LIVE, selectHeaders, type HeaderRow } from './rows.ts';
import { headOf } from './state.ts';

/** A player's page shows this many. */
const LATEST_WINS = 50;

export type ListedRow = HeaderRow & { entrant_count: string | number | bigint | null };
type Listed = SelectQueryBuilder<Tables, 'tournaments', ListedRow>;

function kindOf(format: string): ContestKindName {
  return format === 'night' || format === 'challenge' ? format : 'tournament';
}

function selectListed(db: Db): Listed {
  return selectHeaders(db)
    .select((eb) =>
      eb
        .selectFrom('entrants')
        .select((inner) => inner.fn.countAll().as('count'))
        .whereRef('tournament_id', '=', 'tournaments.id')
        .where('entrants.status', '=', 'in')
        .as('entrant_count'),
    )
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc');
}

/** The entries that came first in a finished contest, and beat somebody. */
function selectWins(db: Db): SelectQueryBuilder<Tables, 'entrants', object> {
  return db
    .selectFrom('entrants')
    .where('place', '=', 1)
    .where((eb) =>
      eb.exists(
        eb
          .selectFrom('entrants as others')
          .select('others.position')
          .whereRef('others.tournament_id', '=', 'entrants.tournament_id')
          .where('others.place', '>', 1),
      ),
    );
}

/** A group's, or those that this player organises, has entered or has a group in, or else the public ones. */
export async function listContests(
  db: Db,
  { show, limit, cursor, group }: TournamentsQuery,
  { playerId, formats }: { playerId?: string; formats?: readonly string[] },
): Promise<Reply<{ rows: ListedRow[]; nextCursor: string | null }>> {
  const place = cursor === undefined ? undefined : parseCursor(cursor, createdPlaceSchema);
  if (cursor !== undefined && !place) return refuse('invalid_request', BAD_CURSOR);
  let query = selectListed(db).where((eb) => {
    if (group) return eb('group_id', '=', group);
    if (playerId === undefined) return eb('visibility', '=', 'public');
    const entered = db.selectFrom('entrants').select('tournament_id').where('player_id', '=', playerId);
    const groups = db.selectFrom('group_members').select('group_id').where('player_id', '=', playerId);
    return eb('organiser_id', '=', playerId).or('id', 'in', entered).or('group_id', 'in', groups);
  });
  if (formats) query = query.where('format', 'in', formats);
  if (show !== 'all') query = query.where('status', show === 'live' ? 'in' : 'not in', LIVE);
  if (place) query = query.where((eb) => eb(eb.refTuple('created_at', 'id'), '<', eb.tuple(...place)));
  const rows = await query.limit(limit + 1).execute();
  const nextCursor = nextCursorOf(rows, limit, (last) => [last.created_at, last.id]);
  return { ok: true, rows: rows.slice(0, limit), nextCursor };
}

export async function summarizeContests(db: Db, rows: ListedRow[]): Promise<ContestSummary[]> {
  const finished = rows.flatMap(({ id, status }) => (status === 'finished' ? id : []));
  const winners =
    finished.length === 0
      ? []
      : await selectWins(db)
          .leftJoin('players', 'players.id', 'player_id')
          .select(['tournament_id', 'player_id', 'name', 'standing'])
          .where('tournament_id', 'in', finished)
          .orderBy('position')
          .execute();
  return rows.map((row) => {
    const header = headerOf(row);
    return {
      ...headOf(header, Number(row.entrant_count)),
      kind: kindOf(row.format),
      format: row.format,
      game: row.game,
      players: header.players,
      winners: winners
        .filter(({ tournament_id }) => tournament_id === row.id)
        .map(({ player_id, name, standing }) => ({
          playerId: player_id,
          name: publicName(name ?? ERASED_NAME, standing),
        })),
    };
  });
}

export async function findContest(db: Db, id: string): Promise<ContestSummary | undefined> {
  const [summary] = await summarizeContests(db, await selectListed(db).where('id', '=', id).execute());
  return summary;
}

/** The latest public contests that a player has won. */
export async function readWins(db: Db, playerId: string): Promise<ContestSummary[]> {
  const rows = await selectListed(db)
    .where('id', 'in', selectWins(db).select('tournament_id').where('player_id', '=', playerId))
    .where('status', '=', 'finished')
    .where('visibility', '=', 'public')
    .limit(LATEST_WINS)
    .execute();
  return summarizeContests(db, rows);
}
