import { LIMITS } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import type { Calendar } from '../../common/calendar.ts';
import type { Clock } from '../../common/clock.ts';
import { insertRows } from '../../db/in-chunks.ts';
import { periodKeys } from '../leaderboards/boards.ts';
import type { Database } from '../../db/tables.ts';
import { drain, ROWS_PER_DELETE } from './collections.ts';

const HOUR_MS = 3_600_000;
/** After this long, a day or a week is over whatever the date says. The extra hours allow for summer time. */
const DAY_MS = 26 * HOUR_MS;
const WEEK_MS = 6 * 24 * HOUR_MS + DAY_MS;

interface Wait {
  /** The wait starts again when this changes. */
  subject: string;
  ms: number;
  expire(): Promise<void>;
}

/**
 * Ends what has been unused for long: past days' and weeks' leaderboards, and idle tournaments. It counts the time
 * for which the server has run, never dates, so a wrong clock ends nothing.
 */
export class Expiry {
  private sweptAt: number | undefined;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly calendar: Calendar,
    private readonly log: Pick<FastifyBaseLogger, 'info'>,
  ) {}

  /** Call it when another node has taken over, which counts the time from then on. */
  pause(): void {
    this.sweptAt = undefined;
  }

  async sweep(signal: AbortSignal): Promise<void> {
    const waits = [...(await this.otherPeriods(signal)), ...(await this.liveTournaments())];
    const waited = await this.countTime(waits.map(({ subject }) => subject));
    for (const wait of waits) if ((waited.get(wait.subject) ?? 0) > wait.ms) await wait.expire();
  }

  /** Adds the time since the last sweep to the subjects that it saw too, and forgets those that are gone. */
  private async countTime(subjects: string[]): Promise<Map<string, number>> {
    const now = this.clock.elapsed();
    const passed = Math.round(now - (this.sweptAt ?? now));
    this.sweptAt = now;
    return this.database.writer.transaction().execute(async (db) => {
      const before = await db.deleteFrom('expiries').returningAll().execute();
      const known = new Map(before.map(({ subject, waited_ms }) => [subject, waited_ms + passed]));
      const rows = subjects.map((subject) => ({ subject, waited_ms: known.get(subject) ?? 0 }));
      await insertRows(db, 'expiries', rows);
      return known;
    });
  }

  private async otherPeriods(signal: AbortSignal): Promise<Wait[]> {
    const { reader, writer } = this.database;
    const current = Object.values(periodKeys(this.calendar.at(this.clock.now())));
    const rows = await reader
      .selectFrom('bests')
      .select('period')
      .distinct()
      .where('period', 'not in', current)
      .execute();
    return rows.map(({ period }) => ({
      subject: period,
      ms: period.startsWith('day') ? DAY_MS : WEEK_MS,
      expire: async () => {
        const some = writer.selectFrom('bests').select('player_id').where('period', '=', period);
        const deletion = writer.deleteFrom('bests').where('period', '=', period);
        await drain(deletion.where('player_id', 'in', some.limit(ROWS_PER_DELETE)), signal);
        this.log.info({ period }, "A past period's leaderboards were deleted");
      },
    }));
  }

  private async liveTournaments(): Promise<Wait[]> {
    const { reader, writer } = this.database;
    const rows = await reader
      .selectFrom('tournaments')
      .select(['id', 'changed_at'])
      .where('ended_at', 'is', null)
      // A challenge ends at its deadline, however quiet it is.
      .where('format', '!=', 'challenge')
      .execute();
    return rows.map(({ id, changed_at }) => ({
      subject: `tournament ${id} ${changed_at}`,
      ms: LIMITS.idleTournamentMs,
      expire: async () => {
        await writer
          .updateTable('tournaments')
          .set({ status: 'cancelled', ended_at: this.clock.now(), between_rounds: 0, next_round_at: null })
          .where('id', '=', id)
          .where('changed_at', '=', changed_at)
          .execute();
        this.log.info('An idle tournament was cancelled');
      },
    }));
  }
}
