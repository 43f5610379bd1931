import type { AdminHealth } from '@fairground/protocol';
import { sql } from 'kysely';
import { notErased } from '../players/players.ts';
import { budgetsOf, readBudgetUse } from '../retention/retention.ts';
import type { Membership } from '../../cluster/membership.ts';
import type { Metrics } from '../../common/metrics.ts';
import type { Settings } from '../../settings.ts';
import type { RouteServices } from '../route-services.ts';

export interface HealthSources extends RouteServices {
  membership: Membership;
  metrics: Metrics;
  settings: Settings;
}

const STORED_BYTES = {
  sqlite: sql<number>`(select page_count * page_size from pragma_page_count(), pragma_page_size())`,
  postgres: sql<number>`pg_database_size(current_database())`,
};

export async function readHealth(
  { database: { reader, engine, damage }, membership, metrics, settings, arcade, clock }: HealthSources,
  version: string,
): Promise<AdminHealth> {
  const count = sql<number>`count(*)`.as('count');
  const { bytes, boards_since, ...counts } = await reader
    .selectFrom('admin_state')
    .select([
      'boards_since',
      STORED_BYTES[engine].as('bytes'),
      sql<number>`${reader.selectFrom('rooms').select(count)}`.as('rooms'),
      sql<number>`${reader.selectFrom('players').select(count).where(notErased)}`.as('players'),
      sql<number>`${reader.selectFrom('players').select(count).where('standing', '=', 'banned')}`.as(
        'banned',
      ),
      sql<number>`${reader.selectFrom('matches').select(count)}`.as('matches'),
      sql<number>`${reader.selectFrom('scenes').select(count)}`.as('scenes'),
    ])
    .executeTakeFirstOrThrow();
  return {
    version,
    hasJoinCode: arcade.current.joinCode !== null,
    storage: { engine, bytes },
    damage: damage ?? null,
    budgets: await readBudgetUse(reader, budgetsOf(settings), clock.now()),
    counts,
    ticks: await metrics.tickLateness(),
    fullness: metrics.fullness,
    boardsSince: boards_since === null ? null : new Date(boards_since).toISOString(),
    nodes: await membership.nodes(),
  };
}
