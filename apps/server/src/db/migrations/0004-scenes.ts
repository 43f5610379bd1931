import type { Kysely } from 'kysely';
import { key, required } from './columns.ts';

export async function createScenes({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('scenes')
    .addColumn('id', 'text', key)
    .addColumn('player_id', 'text', required)
    .addColumn('author', 'text', required)
    .addColumn('layout', 'text', required)
    .addColumn('created_at', 'bigint', required)
    .execute();
}
