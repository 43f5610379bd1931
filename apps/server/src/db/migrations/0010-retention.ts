import type { Kysely } from 'kysely';
import { key, required } from './columns.ts';

export async function createRetention({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable('players').addColumn('signup_group', 'text').execute();
  await schema.alterTable('admin_state').addColumn('pass_key', 'text').execute();
  await schema
    .createTable('expiries')
    .addColumn('subject', 'text', key)
    .addColumn('waited_ms', 'bigint', required)
    .execute();
  await schema
    .createTable('deletions')
    .addColumn('kind', 'text', key)
    .addColumn('of_bots', 'bigint', required)
    .addColumn('of_people', 'bigint', required)
    .addColumn('last_at', 'bigint', required)
    .execute();
  await schema.createIndex('scenes_by_player').on('scenes').column('player_id').execute();
  await schema.createIndex('tournaments_by_organiser').on('tournaments').column('organiser_id').execute();
}
