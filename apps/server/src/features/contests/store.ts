import { hasEnded, LIMITS, refuse, type Reply } from '@fairground/protocol';
import type { Clock } from '../../common/clock.ts';
import type { EventBus } from '../../common/event-bus.ts';
import { createQueue } from '../../common/queues/queue.ts';
import type { Database, Db } from '../../db/tables.ts';
import { transact } from '../../db/transaction.ts';
import { readPlayer } from '../players/players.ts';
import type { ContestKind, Standings, StoredKind } from './kind.ts';
import { progressSchema, verdictSchema, type Orders } from './room-messages.ts';
import { ConcurrentVerdict, LIVE, readState, rowOf, writeState } from './rows.ts';
import { applyRestrictions, copyOf, type ContestHeader, type ContestState, type OwnFields } from './state.ts';

/** One that writes to `db` itself must not refuse after that. */
type Change<Own extends OwnFields> = (
  state: ContestState<Own>,
  now: number,
  db: Db,
) => Reply | Promise<Reply>;
type Changed<Own extends OwnFields> = Promise<Reply<{ state: ContestState<Own> }>>;

/** The stored contests of one kind. Any node may change one: each change locks its row, and is then published as an event. */
export class Contests<
  Own extends OwnFields,
  View extends Standings,
  Kind extends StoredKind<Own, View> = ContestKind<Own, View>,
> {
  /** Changes wait here, and not in the database's line, where the rooms' commits would be behind them all. */
  private readonly inTurn = createQueue();

  constructor(
    readonly kind: Kind & StoredKind<Own, View>,
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly events: EventBus,
  ) {}

  create(header: ContestHeader & Own): Changed<Own> {
    return this.database.writer.transaction().execute(async (db): Changed<Own> => {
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
          'You organise too many tournaments, game nights and challenges. Finish or cancel one first.',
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

  find(id: string): Promise<ContestState<Own> | undefined> {
    return readState(this.database.reader, id, this.kind);
  }

  async groupIdOf(id: string): Promise<string | null | undefined> {
    const row = this.database.reader.selectFrom('tournaments').select('group_id').where('id', '=', id);
    return (await row.executeTakeFirst())?.group_id;
  }

  /** Does all that follows from a contest's results and its players. Doing it again changes nothing. */
  advance(state: ContestState<Own>, now: number): void {
    applyRestrictions(state, now);
    if (!hasEnded(state)) this.kind.advance(state, now);
    if (state.status !== 'finished' || state.isPlaced) return;
    // Players' pages and groups' tables read these, and so need not work out every contest again.
    const lines = new Map(this.kind.describe(state).entrants.map((line) => [line.playerId, line]));
    for (const entry of state.entries) {
      const line = lines.get(entry.playerId);
      entry.place = line?.rank ?? null;
      entry.points = line?.points ?? null;
    }
    state.isPlaced = true;
  }

  /** Applies a change, and all that follows from it. A refusal stores nothing. */
  change(id: string, apply: Change<Own> = () => ({ ok: true })): Changed<Own> {
    return this.inTurn(() => this.store(id, apply));
  }

  private async store(id: string, apply: Change<Own>): Changed<Own> {
    const reply = await transact(this.database.writer, async (db): Changed<Own> => {
      await db
        .updateTable('tournaments')
        .set((eb) => ({ round: eb.ref('round') }))
        .where('id', '=', id)
        .execute();
      const before = await readState(db, id, this.kind);
      if (!before) return refuse(this.kind.notFound);
      const state = copyOf(before);
      const now = this.clock.now();
      // A command must see the results that the scheduler has yet to act on.
      this.advance(state, now);
      const applied = await apply(state, now, db);
      if (!applied.ok) return applied;
      this.advance(state, now);
      await writeState(db, before, state, now);
      return { ok: true, state };
    }).catch((error: unknown) => {
      if (!(error instanceof ConcurrentVerdict)) throw error;
    });
    if (!reply) return this.store(id, apply);
    if (reply.ok) this.events.publish('tournament', { id });
    return reply;
  }

  /**
   * Those that need the scheduler: one is in a timed break, a round has nothing left to play, a match has no room, the
   * organiser is gone, or it finished under a release that stored no places.
   */
  async due(): Promise<string[]> {
    const rows = await this.database.reader
      .selectFrom('tournaments')
      .select('id')
      .where('format', 'in', this.kind.formats)
      .where('status', '!=', 'cancelled')
      .where('placed', 'is', null)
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
        return eb.or([
          eb('status', '=', 'running').and(isDue),
          eb('status', '=', 'finished'),
          eb('organiser_id', 'in', barred),
        ]);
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

  /** What a contest asks of its rooms from this round on, by match. */
  async orders(id: string, fromRound: number): Promise<Map<string | null, Orders>> {
    const rows = await this.database.reader
      .selectFrom('bouts')
      .innerJoin('tournaments', 'tournaments.id', 'tournament_id')
      .select(['match_id', 'status', 'hurried', 'progress', 'verdict'])
      .where('tournament_id', '=', id)
      .where('bouts.round', '>=', fromRound)
      .execute();
    const gone = await this.database.reader
      .selectFrom('entrants')
      .select(['player_id', 'status'])
      .where('tournament_id', '=', id)
      .where('status', '!=', 'in')
      .execute();
    const [removed = [], withdrawn = []] = ['removed', 'withdrawn'].map((how) =>
      gone.flatMap(({ player_id, status }) => (status === how ? player_id : [])),
    );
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
          decided: verdict !== null,
          removed,
          withdrawn,
        },
      ]),
    );
  }
}
