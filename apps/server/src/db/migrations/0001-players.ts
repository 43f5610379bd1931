import type { Kysely } from 'kysely';
import { key, required } from './columns.ts';

export async function createPlayers({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('players')
    .addColumn('id', 'text', key)
    .addColumn('name', 'text', required)
    .addColumn('bot', 'integer', required)
    .addColumn('created_at', 'bigint', required)
    .execute();
  await schema
    .createTable('tokens')
    .addColumn('hash', 'text', key)
    .addColumn('player_id', 'text', required)
    .addColumn('created_at', 'bigint', required)
    .execute();
  await schema
    .createTable('transfers')
    .addColumn('player_id', 'text', key)
    .addColumn('hash', 'text', (column) => column.notNull().unique())
    .addColumn('expires_at', 'bigint', required)
    .execute();
}
