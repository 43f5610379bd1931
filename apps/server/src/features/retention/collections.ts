import type { BudgetKind } from '@fairground/protocol';
import { sql, type RawBuilder } from 'kysely';
import { PRUNED, type Database, type Db } from '../../db/tables.ts';

/** Each statement is small, so that commits get their turn between them. */
export const ROWS_PER_DELETE = 500;
/** A guest who is still choosing a game has no match yet. */
const NEW_GUEST_MS = 86_400_000;

/** Players who are in no stored match or tournament, and have no scene. A banned one stays, and so does its ban. */
const IS_UNUSED = sql`(standing is null or standing != 'banned')
  and not exists (select 1 from match_seats where player_id = players.id)
  and not exists (select 1 from entrants where player_id = players.id)
  and not exists (select 1 from scenes where player_id = players.id)
  and not exists (select 1 from submissions where player_id = players.id)
  and not exists (select 1 from tournaments where organiser_id = players.id)
  and not exists (select 1 from logins where player_id = players.id)
  and not exists (select 1 from players as bots where bots.owner_id = players.id)`;

/** One kind of stored thing that has a budget. */
export interface Collection {
  /** A query for all of them, with the columns `id`, `at` (what orders them by age), `size` and `player_id`. */
  things(now: number): RawBuilder<unknown>;
  /** Deletes one, unless it must stay. Says whether it did. */
  drop(id: string, database: Database, signal: AbortSignal): Promise<boolean>;
}

/** Runs a deletion that is limited to `ROWS_PER_DELETE`, until nothing is left. */
export async function drain(
  deletion: { executeTakeFirstOrThrow(): Promise<{ numDeletedRows: bigint }> },
  signal: AbortSignal,
): Promise<void> {
  do signal.throwIfAborted();
  while ((await deletion.executeTakeFirstOrThrow()).numDeletedRows >= ROWS_PER_DELETE);
}

/** A match belongs to its first person, or if no person played, to its first bot. A running one has no size yet. */
function matchesBy(column: 'record_bytes' | 'frame_bytes'): RawBuilder<unknown> {
  const owner = sql`
    select player_id from match_seats join players on players.id = player_id
    where match_id = matches.id order by bot, seat limit 1`;
  return sql`select id, ended_at as at, ${sql.ref(column)} as size, (${owner}) as player_id
    from matches where ${sql.ref(column)} > 0`;
}

/** Whether a leaderboard links to the match, or its room still shows it. */
async function isShown(reader: Db, id: string): Promise<boolean> {
  const { rows } = await sql`
    select 1 from bests where match_id = ${id}
    union all select 1 from ratings where match_id = ${id}
    union all select 1 from matches join rooms on rooms.id = room_id
      where matches.id = ${id} and data like '%' || matches.id || '%'`.execute(reader);
  return rows.length > 0;
}

function dropRows(
  writer: Db,
  table: 'frames' | 'log_entries',
  id: string,
  signal: AbortSignal,
): Promise<void> {
  const some = writer.selectFrom(table).select('position').where('match_id', '=', id).limit(ROWS_PER_DELETE);
  return drain(writer.deleteFrom(table).where('match_id', '=', id).where('position', 'in', some), signal);
}

/** Its size is cleared last, so that a later sweep finds what an interrupted one left. */
async function dropFrames(writer: Db, id: string, pruned: number, signal: AbortSignal): Promise<void> {
  const match = writer.updateTable('matches').where('id', '=', id);
  await match.set({ pruned }).where('pruned', '<', pruned).execute();
  await dropRows(writer, 'frames', id, signal);
  await match.set({ frame_bytes: 0 }).execute();
}

export const COLLECTIONS: Record<BudgetKind, Collection> = {
  records: {
    things: () => matchesBy('record_bytes'),
    async drop(id, { reader, writer }, signal) {
      if (await isShown(reader, id)) return false;
      await dropFrames(writer, id, PRUNED.everything, signal);
      await dropRows(writer, 'log_entries', id, signal);
      await writer.transaction().execute(async (db) => {
        for (const table of ['history', 'rating_changes', 'match_seats'] as const)
          await db.deleteFrom(table).where('match_id', '=', id).execute();
        await db.deleteFrom('matches').where('id', '=', id).execute();
      });
      return true;
    },
  },

  replays: {
    things: () => matchesBy('frame_bytes'),
    async drop(id, { reader, writer }, signal) {
      if (await isShown(reader, id)) return false;
      await dropFrames(writer, id, PRUNED.frames, signal);
      return true;
    },
  },

  scenes: {
    things: () => sql`select id, created_at as at, 1 as size, player_id from scenes where hidden_at is null`,
    async drop(id, { writer }) {
      await writer.deleteFrom('scenes').where('id', '=', id).where('hidden_at', 'is', null).execute();
      return true;
    },
  },

  // A tournament holds its own results, so it needs none of its matches, and they do not need it.
  tournaments: {
    things: () => sql`select id, ended_at as at, 1 as size, organiser_id as player_id
      from tournaments where ended_at is not null`,
    async drop(id, { writer }) {
      await writer.transaction().execute(async (db) => {
        await db.deleteFrom('tournaments').where('id', '=', id).execute();
        for (const table of ['entrants', 'bouts'] as const)
          await db.deleteFrom(table).where('tournament_id', '=', id).execute();
        for (const table of ['attempts', 'attempt_matches'] as const)
          await db.deleteFrom(table).where('challenge_id', '=', id).execute();
      });
      return true;
    },
  },

  guests: {
    things: (now) => sql`select id, created_at as at, 1 as size, id as player_id
      from players where created_at < ${now - NEW_GUEST_MS} and ${IS_UNUSED}`,
    async drop(id, { reader, writer }) {
      const isStillUnused = sql`select 1 from players where id = ${id} and ${IS_UNUSED}
        and not exists (select 1 from rooms where data like ${`%${id}%`})`;
      if ((await isStillUnused.execute(reader)).rows.length === 0) return false;
      await writer.transaction().execute(async (db) => {
        for (const table of ['tokens', 'transfers', 'bot_keys'] as const)
          await db.deleteFrom(table).where('player_id', '=', id).execute();
        await db.deleteFrom('players').where('id', '=', id).execute();
      });
      return true;
    },
  },
};

/** Deletes the rest of the matches and replays that a sweep had begun on when it was interrupted. */
export async function finishDeletions(database: Database, signal: AbortSignal): Promise<void> {
  const begun = await database.reader
    .selectFrom('matches')
    .select(['id', 'pruned'])
    .where((eb) =>
      eb('pruned', '=', PRUNED.everything).or(eb('pruned', '=', PRUNED.frames).and('frame_bytes', '>', 0)),
    )
    .execute();
  for (const { id, pruned } of begun)
    await COLLECTIONS[pruned === PRUNED.everything ? 'records' : 'replays'].drop(id, database, signal);
}
