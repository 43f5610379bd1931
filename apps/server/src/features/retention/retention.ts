import { BUDGET_KINDS, LIMITS, type BudgetKind, type BudgetUse } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import { sql, type RawBuilder } from 'kysely';
import type { Clock } from '../../common/clock.ts';
import type { Settings } from '../../settings.ts';
import type { Database, Db } from '../../db/tables.ts';
import { COLLECTIONS, finishDeletions } from './collections.ts';
import { Quotas, type Owner } from './quotas.ts';

const THINGS_PER_READ = 1000;

/** In bytes for records and replays. The others are counts. */
export type Budgets = Record<BudgetKind, number>;

export function budgetsOf({ budgets }: Pick<Settings, 'budgets'>): Budgets {
  return {
    records: budgets.recordBytes,
    replays: budgets.frameBytes,
    scenes: LIMITS.storedScenes,
    tournaments: LIMITS.storedTournaments,
    guests: LIMITS.unusedGuests,
  };
}

interface Row {
  id: string;
  at: number;
  size: number;
  player_id: string | null;
  bot: number | null;
  signup_group: string | null;
}

/** A match with no player is a line client's, or an erased player's. Those go with the bots'. */
function ownerOf({ player_id, bot, signup_group }: Row): Owner {
  const id = player_id ?? '';
  return { id, group: signup_group ?? id, isBot: bot !== 0 };
}

async function* oldestFirst(
  reader: Db,
  things: RawBuilder<unknown>,
  signal: AbortSignal,
): AsyncGenerator<Row> {
  for (let after: Pick<Row, 'at' | 'id'> | undefined = { at: -1, id: '' }; after;) {
    signal.throwIfAborted();
    const { rows }: { rows: Row[] } = await sql<Row>`
      select things.*, bot, signup_group
      from (${things}) as things left join players on players.id = things.player_id
      where things.at >= ${after.at} and (things.at > ${after.at} or things.id > ${after.id})
      order by things.at, things.id limit ${sql.lit(THINGS_PER_READ)}`.execute(reader);
    yield* rows;
    after = rows[THINGS_PER_READ - 1];
  }
}

async function sizeOf(reader: Db, things: RawBuilder<unknown>): Promise<number> {
  const total = sql<{ used: number | null }>`select sum(size) as used from (${things}) as things`;
  return (await total.execute(reader)).rows[0]?.used ?? 0;
}

/** For the admin page. */
export async function readBudgetUse(reader: Db, budgets: Budgets, now: number): Promise<BudgetUse[]> {
  const deletions = await reader.selectFrom('deletions').selectAll().execute();
  return Promise.all(
    BUDGET_KINDS.map(async (kind) => {
      const row = deletions.find((each) => each.kind === kind);
      return {
        kind,
        used: await sizeOf(reader, COLLECTIONS[kind].things(now)),
        budget: budgets[kind],
        deleted: row
          ? { ofBots: row.of_bots, ofPeople: row.of_people, lastAt: new Date(row.last_at).toISOString() }
          : null,
      };
    }),
  );
}

/** Keeps all that grows within its budget. `Quotas` decides whose things go, and of those the oldest go first. */
export class Retention {
  private readonly nearlyFull = new Set<BudgetKind>();

  constructor(
    private readonly database: Database,
    private readonly budgets: Budgets,
    private readonly clock: Clock,
    private readonly log: Pick<FastifyBaseLogger, 'warn'>,
  ) {}

  async sweep(signal: AbortSignal): Promise<void> {
    await finishDeletions(this.database, signal);
    for (const kind of BUDGET_KINDS) {
      const things = COLLECTIONS[kind].things(this.clock.now());
      const [used, budget] = [await sizeOf(this.database.reader, things), this.budgets[kind]];
      if (used * 100 <= budget * LIMITS.budgetWarningPercent) this.nearlyFull.delete(kind);
      else if (!this.nearlyFull.has(kind)) {
        this.nearlyFull.add(kind);
        this.log.warn(
          { kind, used, budget },
          'A storage budget is nearly used up. Beyond it, data is deleted.',
        );
      }
      if (used > budget) await this.trim(kind, things, signal);
    }
  }

  private async trim(kind: BudgetKind, things: RawBuilder<unknown>, signal: AbortSignal): Promise<void> {
    const { database } = this;
    const quotas = new Quotas();
    for await (const row of oldestFirst(database.reader, things, signal)) quotas.add(ownerOf(row), row.size);
    quotas.share(this.budgets[kind]);

    const deleted = { ofBots: 0, ofPeople: 0 };
    try {
      for await (const row of oldestFirst(database.reader, things, signal)) {
        signal.throwIfAborted();
        const owner = ownerOf(row);
        // If an owner's things cannot be deleted, the shortfall is not taken from another owner.
        if (!quotas.owes(owner) || !(await COLLECTIONS[kind].drop(row.id, database, signal))) continue;
        quotas.pay(owner, row.size);
        deleted[owner.isBot ? 'ofBots' : 'ofPeople']++;
        if (quotas.areMet) break;
      }
    } finally {
      if (deleted.ofBots + deleted.ofPeople > 0) await this.report(kind, deleted);
    }
  }

  private async report(
    kind: BudgetKind,
    { ofBots, ofPeople }: { ofBots: number; ofPeople: number },
  ): Promise<void> {
    this.log.warn(
      { kind, ofBots, ofPeople, budget: this.budgets[kind] },
      'Data was deleted to meet its budget',
    );
    const last_at = this.clock.now();
    await this.database.writer
      .insertInto('deletions')
      .values({ kind, of_bots: ofBots, of_people: ofPeople, last_at })
      .onConflict((conflict) =>
        conflict.column('kind').doUpdateSet((eb) => ({
          of_bots: eb('deletions.of_bots', '+', ofBots),
          of_people: eb('deletions.of_people', '+', ofPeople),
          last_at,
        })),
      )
      .execute();
  }
}
