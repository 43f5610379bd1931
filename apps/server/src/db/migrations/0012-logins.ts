import { sql, type Kysely } from 'kysely';
import { key, required } from './columns.ts';

export async function createLogins({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('logins')
    .addColumn('player_id', 'text', key)
    .addColumn('username', 'text', (column) => column.unique())
    .addColumn('password_hash', 'text')
    .addColumn('oidc_subject', 'text', (column) => column.unique())
    .addColumn('organiser', 'integer', required)
    .addColumn('signed_in_at', 'bigint')
    .execute();
  await schema
    .createTable('bot_keys')
    .addColumn('player_id', 'text', key)
    .addColumn('hash', 'text', (column) => column.notNull().unique())
    .addColumn('created_at', 'bigint', required)
    .execute();
  await schema.alterTable('players').addColumn('owner_id', 'text').execute();
  await schema
    .createIndex('players_by_owner')
    .on('players')
    .column('owner_id')
    .where(sql.raw<boolean>('owner_id is not null'))
    .execute();
  await schema.alterTable('tokens').addColumn('device', 'text').execute();
  await schema.alterTable('tokens').addColumn('expires_at', 'bigint').execute();
  await schema.alterTable('admin_state').addColumn('settings', 'text').execute();
  await schema.alterTable('admin_state').addColumn('backup_failure', 'text').execute();
  await schema.alterTable('audit_log').addColumn('actor_id', 'text').execute();
}
