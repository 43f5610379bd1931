import { sql, type Kysely } from 'kysely';
import { key, required } from './columns.ts';

export async function createAdmin({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable('players').addColumn('standing', 'text').execute();
  await schema.alterTable('scenes').addColumn('hidden_at', 'bigint').execute();
  await schema
    .createTable('admin_state')
    .addColumn('id', 'integer', key)
    .addColumn('token', 'text')
    .addColumn('revision', 'integer', required)
    .addColumn('boards_since', 'bigint')
    .execute();
  await schema
    .createTable('audit_log')
    .addColumn('id', 'integer', key)
    .addColumn('at', 'bigint', required)
    .addColumn('action', 'text', required)
    .addColumn('subject', 'text')
    .addColumn('detail', 'text')
    .addColumn('player_ids', 'text', required)
    .execute();
  await schema
    .createTable('barred_names')
    .addColumn('hash', 'text', key)
    .addColumn('created_at', 'bigint', required)
    .execute();
  await schema
    .createTable('room_closures')
    .addColumn('room_id', 'text', key)
    .addColumn('unseen', 'integer', required)
    .execute();

  await schema
    .createIndex('players_barred')
    .on('players')
    .columns(['standing', 'id'])
    .where(sql.raw<boolean>('standing is not null'))
    .execute();
  await schema.createIndex('players_by_age').on('players').columns(['created_at', 'id']).execute();
  await schema.createIndex('seats_by_name').on('match_seats').column('name').execute();
  await schema
    .createIndex('scenes_hidden')
    .on('scenes')
    .column('hidden_at')
    .where(sql.raw<boolean>('hidden_at is not null'))
    .execute();
}
