import type { Kysely } from 'kysely';
import { key, required } from './columns.ts';

export async function createGroups({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('groups')
    .addColumn('id', 'text', key)
    .addColumn('name', 'text', required)
    .addColumn('created_at', 'bigint', required)
    .execute();
  await schema
    .createTable('group_organisers')
    .addColumn('group_id', 'text', required)
    .addColumn('player_id', 'text', required)
    .addPrimaryKeyConstraint('group_organisers_key', ['player_id', 'group_id'])
    .execute();
  await schema
    .createTable('group_members')
    .addColumn('group_id', 'text', required)
    .addColumn('player_id', 'text', required)
    .addColumn('real_name', 'text', required)
    .addColumn('roster_name', 'text', required)
    .addColumn('roster_id', 'text')
    .addPrimaryKeyConstraint('group_members_key', ['group_id', 'player_id'])
    .execute();
  await schema.createIndex('group_members_by_player').on('group_members').column('player_id').execute();
  await schema.alterTable('tournaments').addColumn('group_id', 'text').execute();
}
