import { LIMITS } from '@fairground/protocol';
import { sql, type RawBuilder } from 'kysely';
import { writeRatings } from '../leaderboards/write-ratings.ts';
import type { Fence, Write } from '../../rooms/store.ts';
import { inChunks, insertRows, upsertRows } from '../../db/in-chunks.ts';
import { checkFences } from './fence.ts';
import { isOpenedReport, writeReports } from '../contests/room-reports.ts';
import { writeListing } from '../leaderboards/listings.ts';
import { toFramesRow } from '../replays/frames.ts';
import { PRUNED, type Db, type Tables } from '../../db/tables.ts';
import { transact } from '../../db/transaction.ts';

/** What a row's keys and their index take beside its text, and what a match's other rows take. */
const ROW_BYTES = 90;
const MATCH_BYTES = 2000;

function bytesOf(table: 'log_entries' | 'frames', column: string, matchId: string): RawBuilder<number> {
  const row = sql`length(${sql.ref(column)}) + ${sql.lit(ROW_BYTES)}`;
  return sql`(select coalesce(sum(${row}), 0) from ${sql.table(table)} where match_id = ${matchId})`;
}

function ofType<Type extends Write['type']>(writes: Write[], type: Type): Extract<Write, { type: Type }>[] {
  return writes.filter((write): write is Extract<Write, { type: Type }> => write.type === type);
}

async function writePlay(db: Db, writes: Write[]): Promise<void> {
  const entries = ofType(writes, 'entry').map(({ matchId, position, entry }) => ({
    match_id: matchId,
    position,
    entry: JSON.stringify(entry),
  }));
  await insertRows(db, 'log_entries', entries);

  const frames = ofType(writes, 'frames').map(({ matchId, chunk }) => toFramesRow(matchId, chunk));
  await insertRows(db, 'frames', frames);

  const checkpoints = ofType(writes, 'checkpoint').map(({ matchId, json }) => ({
    match_id: matchId,
    data: json,
  }));
  await upsertRows(db, 'checkpoints', checkpoints, { key: ['match_id'], update: ['data'] });
}

async function writeMatches(db: Db, writes: Write[]): Promise<void> {
  const matches = ofType(writes, 'match').map(({ header, seed, room, at }) => ({
    id: header.id,
    room_id: room.id,
    game: header.game,
    package: header.package ?? null,
    visibility: room.visibility,
    origin: room.origin,
    header: JSON.stringify(header),
    seed,
    created_at: at,
    watchable: Number(room.spectating),
    pruned: PRUNED.nothing,
  }));
  await insertRows(db, 'matches', matches);

  const seats = ofType(writes, 'seats').flatMap((write) =>
    write.seats.map(({ playerId, name, kind }, seat) => ({
      match_id: write.matchId,
      seat,
      player_id: playerId,
      name,
      kind,
    })),
  );
  await upsertRows(db, 'match_seats', seats, { key: ['match_id', 'seat'], update: ['name'] });

  for (const { matchId, watchable } of ofType(writes, 'watchable')) {
    await db
      .updateTable('matches')
      .set({ watchable: Number(watchable) })
      .where('id', '=', matchId)
      .execute();
  }
  await writeRatings(db, ofType(writes, 'listed'));
  for (const listing of ofType(writes, 'listed')) await writeListing(db, listing);

  for (const { matchId, result, logHash, stateHash, at } of ofType(writes, 'matchEnded')) {
    const fields = {
      ended_at: at,
      result: JSON.stringify(result),
      log_hash: logHash,
      state_hash: stateHash,
      record_bytes: sql<number>`${sql.lit(MATCH_BYTES)} + ${bytesOf('log_entries', 'entry', matchId)}`,
      frame_bytes: bytesOf('frames', 'data', matchId),
    };
    await db.updateTable('matches').set(fields).where('id', '=', matchId).execute();
  }
  const archived = ofType(writes, 'archived').map((write) => write.matchId);
  await inChunks(archived, (ids) => db.deleteFrom('checkpoints').where('match_id', 'in', ids));
}

/** Call it in a transaction. Play goes first, so that a match's end counts its last rows and clears its checkpoint. */
export async function writeMatchRows(db: Db, writes: Write[]): Promise<void> {
  await writePlay(db, writes);
  await writeMatches(db, writes);
}

async function writeRooms(db: Db, writes: Write[]): Promise<void> {
  const rooms = ofType(writes, 'room').map(({ id, epoch, json }) => ({ id, epoch, data: json }));
  await upsertRows(db, 'rooms', rooms, { key: ['id'], update: ['data'] });

  const accepted = ofType(writes, 'accepted').map(({ roomId, action }): Tables['accepted_actions'] => ({
    room_id: roomId,
    player_id: action.playerId,
    slot: action.serial % LIMITS.rememberedActionIds,
    serial: action.serial,
    // As JSON, since an id may hold a NUL or half a surrogate pair, which text columns would mangle.
    action_id: JSON.stringify(action.actionId),
    ack: JSON.stringify(action.ack),
  }));
  await upsertRows(db, 'accepted_actions', accepted, {
    key: ['room_id', 'player_id', 'slot'],
    update: ['serial', 'action_id', 'ack'],
  });

  const closed = ofType(writes, 'roomClosed').map((write) => write.id);
  await inChunks(closed, (ids) => db.deleteFrom('rooms').where('id', 'in', ids));
  await inChunks(closed, (ids) => db.deleteFrom('accepted_actions').where('room_id', 'in', ids));
}

/** About how many statements these take for themselves. All other writes share one statement for each kind. */
const OWN_STATEMENTS: Partial<Record<Write['type'], number>> = {
  watchable: 1,
  matchEnded: 1,
  policy: 1,
  listed: 3,
};
const RATING_STATEMENTS = 12;

function isRated(write: Write): boolean {
  return write.type === 'listed' && write.rated !== undefined;
}

export function ownStatements(writes: Write[]): number {
  return writes.reduce(
    (sum, write) => sum + (isRated(write) ? RATING_STATEMENTS : (OWN_STATEMENTS[write.type] ?? 0)),
    0,
  );
}

/** Whether storing it reads from the database, so that it cannot go through a pipeline. */
export function needsAnswers(write: Write): boolean {
  return isRated(write) || isOpenedReport(write);
}

/** Stores the writes of any number of rooms in one transaction, with a statement for each kind, not for each row. */
export function writeBatch(writer: Db, writes: Write[], fences: Fence[] = []): Promise<void> {
  return transact(writer, async (db) => {
    await checkFences(db, fences);
    await writeMatchRows(db, writes);
    await writeReports(db, writes);
    await writeRooms(db, writes);
  });
}
