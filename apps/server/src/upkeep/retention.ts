import { LIMITS } from '@fairground/protocol';
import { sql } from 'kysely';
import { PRUNED, type Database } from '../storage/tables.ts';

/** Each statement is small, so that commits get their turn between them. */
const ROWS_PER_DELETE = 500;
const MATCHES_PER_READ = 100;
/** A guest who is still in a first lobby has no match yet. */
const NEW_GUEST_MS = 86_400_000;

export interface Budgets {
  frameBytes: number;
  recordBytes: number;
  scenes: number;
  unusedGuests: number;
  tournaments: number;
}

/** Keeps all that grows within its budget, by dropping the oldest. */
export class Retention {
  constructor(
    private readonly database: Database,
    private readonly budgets: Budgets,
    private readonly signal: AbortSignal,
  ) {}

  /** `periods` are those that the leaderboards still show. */
  async sweep(now: number, periods: string[]): Promise<void> {
    await this.dropPastPeriods(periods);
    await this.trim('record_bytes', this.budgets.recordBytes, (id) => this.dropMatch(id));
    await this.trim('frame_bytes', this.budgets.frameBytes, (id) => this.dropFrames(id, PRUNED.frames));
    await this.dropScenes();
    await this.dropTournaments(now);
    await this.dropGuests(now - NEW_GUEST_MS);
  }

  private async dropPastPeriods(current: string[]): Promise<void> {
    const { reader, writer } = this.database;
    const periods = await reader.selectFrom('bests').select('period').distinct().execute();
    // A later period of the same kind began while this sweep was starting.
    const isPast = (period: string): boolean => current.some((key) => key[0] === period[0] && key > period);
    for (const { period } of periods.filter((row) => isPast(row.period))) {
      const some = writer
        .selectFrom('bests')
        .select('player_id')
        .where('period', '=', period)
        .limit(ROWS_PER_DELETE);
      await this.drain(
        writer.deleteFrom('bests').where('period', '=', period).where('player_id', 'in', some),
      );
    }
  }

  /** It never chooses a match that a leaderboard links to, or that a room still shows. A running one has no size yet. */
  private async trim(
    column: 'record_bytes' | 'frame_bytes',
    budget: number,
    drop: (id: string) => Promise<void>,
  ): Promise<void> {
    const sized = this.database.reader.selectFrom('matches').where(column, '>', sql.lit(0));
    const { total } = await sized.select((eb) => eb.fn.sum(column).as('total')).executeTakeFirstOrThrow();
    let excess = Number(total) - budget;
    while (excess > 0) {
      const oldest = await sized
        .select(['id', column])
        .where((eb) =>
          eb.not(eb.exists(eb.selectFrom('bests').select('seat').whereRef('match_id', '=', 'matches.id'))),
        )
        .where((eb) =>
          eb.not(eb.exists(eb.selectFrom('ratings').select('board').whereRef('match_id', '=', 'matches.id'))),
        )
        .where(
          sql<boolean>`not exists (select 1 from rooms where rooms.id = room_id and data like '%' || matches.id || '%')`,
        )
        .orderBy('ended_at')
        .limit(MATCHES_PER_READ)
        .execute();
      if (oldest.length === 0) return;
      for (const match of oldest) {
        if (excess <= 0) return;
        await drop(match.id);
        excess -= match[column] ?? 0;
      }
    }
  }

  /** Its size is cleared last, so a sweep that is cut short is finished by the next. */
  private async dropFrames(id: string, pruned: number): Promise<void> {
    const match = this.database.writer.updateTable('matches').where('id', '=', id);
    await match.set({ pruned }).where('pruned', '<', pruned).execute();
    await this.dropRows('frames', id);
    await match.set({ frame_bytes: 0 }).execute();
  }

  private async dropMatch(id: string): Promise<void> {
    await this.dropFrames(id, PRUNED.everything);
    await this.dropRows('log_entries', id);
    await this.database.writer.transaction().execute(async (db) => {
      await db.deleteFrom('history').where('match_id', '=', id).execute();
      await db.deleteFrom('rating_changes').where('match_id', '=', id).execute();
      await db.deleteFrom('match_seats').where('match_id', '=', id).execute();
      await db.deleteFrom('matches').where('id', '=', id).execute();
    });
  }

  private dropRows(table: 'frames' | 'log_entries', matchId: string): Promise<void> {
    const { writer } = this.database;
    const some = writer
      .selectFrom(table)
      .select('position')
      .where('match_id', '=', matchId)
      .limit(ROWS_PER_DELETE);
    return this.drain(writer.deleteFrom(table).where('match_id', '=', matchId).where('position', 'in', some));
  }

  private async dropScenes(): Promise<void> {
    const { reader, writer } = this.database;
    const extra = reader
      .selectFrom('scenes')
      .select('id')
      .where('hidden_at', 'is', null)
      .orderBy('created_at', 'desc')
      .offset(this.budgets.scenes);
    await this.inBatches(extra.limit(ROWS_PER_DELETE), (ids) =>
      writer.deleteFrom('scenes').where('id', 'in', ids).execute(),
    );
  }

  /** A tournament holds its own results, so it needs none of its matches, and they do not need it. */
  private async dropTournaments(now: number): Promise<void> {
    const { reader, writer } = this.database;
    await writer
      .updateTable('tournaments')
      .set({ status: 'cancelled', ended_at: now, between_rounds: 0, next_round_at: null })
      .where('ended_at', 'is', null)
      .where('changed_at', '<', now - LIMITS.idleTournamentMs)
      .execute();
    const extra = reader
      .selectFrom('tournaments')
      .select('id')
      .where('ended_at', 'is not', null)
      .orderBy('ended_at', 'desc')
      .offset(this.budgets.tournaments);
    await this.inBatches(extra.limit(1), (ids) =>
      writer.transaction().execute(async (db) => {
        await db.deleteFrom('tournaments').where('id', 'in', ids).execute();
        await db.deleteFrom('entrants').where('tournament_id', 'in', ids).execute();
        await db.deleteFrom('bouts').where('tournament_id', 'in', ids).execute();
      }),
    );
  }

  /** An unused guest is in no stored match, tournament or open room, and has no scene. */
  private async dropGuests(madeBefore: number): Promise<void> {
    const { reader, writer } = this.database;
    const extra = reader
      .selectFrom('players')
      .select('id')
      .where('created_at', '<', madeBefore)
      .where((eb) =>
        eb.not(
          eb.exists(eb.selectFrom('match_seats').select('seat').whereRef('player_id', '=', 'players.id')),
        ),
      )
      .where('id', 'not in', reader.selectFrom('scenes').select('player_id'))
      .where('id', 'not in', reader.selectFrom('entrants').select('player_id'))
      .where('id', 'not in', reader.selectFrom('tournaments').select('organiser_id'))
      .orderBy('created_at', 'desc')
      .offset(this.budgets.unusedGuests);
    await this.inBatches(extra.limit(ROWS_PER_DELETE), async (ids) => {
      const rooms = await reader.selectFrom('rooms').select('data').execute();
      const unused = ids.filter((id) => !rooms.some(({ data }) => data.includes(id)));
      if (unused.length === 0) return;
      await writer.transaction().execute(async (db) => {
        await db.deleteFrom('tokens').where('player_id', 'in', unused).execute();
        await db.deleteFrom('transfers').where('player_id', 'in', unused).execute();
        await db.deleteFrom('players').where('id', 'in', unused).execute();
      });
    });
  }

  private async inBatches(
    find: { execute(): Promise<{ id: string }[]> },
    drop: (ids: string[]) => Promise<unknown>,
  ): Promise<void> {
    for (let before = ''; ;) {
      this.signal.throwIfAborted();
      const ids = (await find.execute()).map(({ id }) => id);
      if (ids.length === 0 || ids.join() === before) return;
      await drop(ids);
      before = ids.join();
    }
  }

  private async drain(deletion: {
    executeTakeFirstOrThrow(): Promise<{ numDeletedRows: bigint }>;
  }): Promise<void> {
    do this.signal.throwIfAborted();
    while ((await deletion.executeTakeFirstOrThrow()).numDeletedRows >= ROWS_PER_DELETE);
  }
}
