import { LIMITS, refuse, type Reply, type TournamentPage, type TournamentsQuery } from '@fairground/protocol';
import type { Clock } from '../../common/clock.ts';
import type { EventBus } from '../../common/event-bus.ts';
import { createQueue } from '../../common/queue.ts';
import { readPlayer } from '../players/players.ts';
import { progressSchema, verdictSchema, type Orders } from './room-messages.ts';
import { advance } from './advance.ts';
import { summarize } from './describe.ts';
import { copyOf, type TournamentHeader, type TournamentState } from './state.ts';
import { BAD_CURSOR, createdPlaceSchema, nextCursorOf, parseCursor } from '../../common/cursor.ts';
import type { Database } from '../../db/tables.ts';
import { headerOf, ConcurrentVerdict, readState, rowOf, selectHeaders, writeState } from './rows.ts';
import { transact } from '../../db/transaction.ts';

const LIVE = ['open', 'running', 'paused'];

type Change = (state: TournamentState, now: number) => Reply;
type Changed = Promise<Reply<{ state: TournamentState }>>;

/** The stored tournaments. Any node may change one: each change locks its row, and is then published as an event. */
export class Tournaments {
  /** Changes wait here, and not in the database's line, where the rooms' commits would be behind them all. */
  private readonly inTurn = createQueue();

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly events: EventBus,
  ) {}

  create(header: TournamentHeader): Changed {
    return this.database.writer.transaction().execute(async (db): Changed => {
      const live = await db
        .selectFrom('tournaments')
        .leftJoin('players', 'players.id', 'organiser_id')
        .select(['organiser_id', 'signup_group'])
        .where('status', 'in', LIVE)
        .execute();
      const organised = live.filter((row) => row.organiser_id === header.organiser.id);
      if (organised.length >= LIMITS.tournamentsPerOrganiser)
        return refuse(
          'too_many_tournaments',
          'You organise too many tournaments. Finish or cancel one first.',
        );
      // One person with many players must not take every place.
      const own = await readPlayer(db, header.organiser.id);
      const fromAddress = live.filter((row) => row.signup_group && row.signup_group === own?.signup_group);
      if (live.length >= LIMITS.liveTournaments || fromAddress.length >= LIMITS.tournamentsPerSignUpGroup)
        return refuse('too_many_tournaments');
      await db.insertInto('tournaments').values(rowOf(header, header.createdAt)).execute();
      return { ok: true, state: { ...header, entries: [], matches: [] } };
    });
  }

  find(id: string): Promise<TournamentState | undefined> {
    return readState(this.database.reader, id);
  }

  async groupIdOf(id: string): Promise<string | null | undefined> {
    const row = this.database.reader.selectFrom('tournaments').select('group_id').where('id', '=', id);
    return (await row.executeTakeFirst())?.group_id;
  }

  /** Applies a change, and all that follows from it. A refusal stores nothing. */
  change(id: string, apply: Change = () => ({ ok: true })): Changed {
    return this.inTurn(() => this.store(id, apply));
  }

  private async store(id: string, apply: Change): Changed {
    const reply = await transact(this.database.writer, async (db): Changed => {
      await db
        .updateTable('tournaments')
        .set((eb) => ({ round: eb.ref('round') }))
        .where('id', '=', id)
        .execute();
      const before = await readState(db, id);
      if (!before) return refuse('tournament_not_found');
      const state = copyOf(before);
      const now = this.clock.now();
      // A command must see the results that the scheduler has yet to act on.
      advance(state, now);
      const applied = apply(state, now);
      if (!applied.ok) return applied;
      advance(state, now);
      await writeState(db, before, state, now);
      return { ok: true, state };
    }).catch((error: unknown) => {
      if (!(error instanceof ConcurrentVerdict)) throw error;
    });
    if (!reply) return this.store(id, apply);
    if (reply.ok) this.events.publish('tournament', { id });
    return reply;
  }

  /** A group's, or those that this player organises or has entered, or else the public ones. */
  async list(
    { show, limit, cursor, group }: TournamentsQuery,
    playerId?: string,
  ): Promise<Reply<{ page: TournamentPage }>> {
    const { reader } = this.database;
    const place = cursor === undefined ? undefined : parseCursor(cursor, createdPlaceSchema);
    if (cursor !== undefined && !place) return refuse('invalid_request', BAD_CURSOR);
    let query = selectHeaders(reader)
      .select((eb) =>
        eb
          .selectFrom('entrants')
          .select((inner) => inner.fn.countAll().as('count'))
          .whereRef('tournament_id', '=', 'tournaments.id')
          .where('entrants.status', '=', 'in')
          .as('entrant_count'),
      )
      .where((eb) =>
        group
          ? eb('group_id', '=', group)
          : playerId === undefined
            ? eb('visibility', '=', 'public')
            : eb('organiser_id', '=', playerId).or(
                'id',
                'in',
                reader.selectFrom('entrants').select('tournament_id').where('player_id', '=', playerId),
              ),
      );
    if (show !== 'all') query = query.where('status', show === 'live' ? 'in' : 'not in', LIVE);
    if (place) query = query.where((eb) => eb(eb.refTuple('created_at', 'id'), '<', eb.tuple(...place)));
    const rows = await query
      .orderBy('created_at', 'desc')
      .orderBy('id', 'desc')
      .limit(limit + 1)
      .execute();
    const tournaments = rows
      .slice(0, limit)
      .map((row) => summarize(headerOf(row), Number(row.entrant_count)));
    return {
      ok: true,
      page: { tournaments, nextCursor: nextCursorOf(rows, limit, (last) => [last.created_at, last.id]) },
    };
  }

  /**
   * Those that need the scheduler: one is in a timed break, a round has nothing left to play, a match has no room, or
   * the organiser is gone.
   */
  async due(): Promise<string[]> {
    const rows = await this.database.reader
      .selectFrom('tournaments')
      .select('id')
      .where('status', 'in', LIVE)
      .where((eb) => {
        const undecided = eb
          .selectFrom('bouts')
          .leftJoin('rooms', 'rooms.id', 'room_id')
          .select('slot')
          .whereRef('tournament_id', '=', 'tournaments.id')
          .whereRef('bouts.round', '=', 'tournaments.round')
          .where('verdict', 'is', null);
        const isDue = eb.or([
          eb('next_round_at', 'is not', null),
          eb('between_rounds', '=', 0).and(eb.not(eb.exists(undecided))),
          eb.exists(undecided.where('rooms.id', 'is', null)),
        ]);
        const barred = eb.selectFrom('players').select('id').where('standing', 'is not', null);
        return eb.or([eb('status', '=', 'running').and(isDue), eb('organiser_id', 'in', barred)]);
      })
      .execute();
    return rows.map(({ id }) => id);
  }

  /** Lets a match be played again, if an error closed its room before there was a verdict. */
  async forgetRoom(matchId: string): Promise<void> {
    await this.database.writer
      .updateTable('bouts')
      .set({ room_id: null, match_id: null, progress: null, hurried: 0 })
      .where('match_id', '=', matchId)
      .where('verdict', 'is', null)
      .where((eb) => eb.not(eb.exists(eb.selectFrom('rooms').select('id').whereRef('id', '=', 'room_id'))))
      .execute();
  }

  /** What a tournament asks of its rooms from this round on, by match. */
  async orders(id: string, fromRound: number): Promise<Map<string | null, Orders>> {
    const rows = await this.database.reader
      .selectFrom('bouts')
      .innerJoin('tournaments', 'tournaments.id', 'tournament_id')
      .select(['match_id', 'status', 'hurried', 'progress', 'verdict'])
      .where('tournament_id', '=', id)
      .where('bouts.round', '>=', fromRound)
      .execute();
    const removedRows = await this.database.reader
      .selectFrom('entrants')
      .select('player_id')
      .where('tournament_id', '=', id)
      .where('status', '=', 'removed')
      .execute();
    const removed = removedRows.map(({ player_id }) => player_id);
    const allPresent = rows.every(({ progress, verdict }) => {
      const { present = [], scores = [] } =
        progress === null ? {} : progressSchema.parse(JSON.parse(progress));
      return verdict !== null || present.length > 0 || scores.length > 0;
    });
    return new Map(
      rows.map(({ match_id, status, hurried, verdict }) => [
        match_id,
        {
          held: status === 'paused',
          cancelled: status === 'cancelled',
          hurried: hurried === 1,
          allPresent,
          out: verdict === null ? [] : verdictSchema.parse(JSON.parse(verdict)).forfeited,
          removed,
        },
      ]),
    );
  }
}
