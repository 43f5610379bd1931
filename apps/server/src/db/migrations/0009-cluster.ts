import type { Kysely } from 'kysely';
import { key, required } from './columns.ts';

export async function createCluster({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable('rooms').addColumn('owner', 'text').execute();
  await schema
    .createTable('nodes')
    .addColumn('lease', 'text', key)
    .addColumn('node', 'text', required)
    .addColumn('started_at', 'bigint', required)
    .addColumn('expires_at', 'bigint', required)
    .addColumn('rooms', 'integer', required)
    .addColumn('sockets', 'integer', required)
    .execute();
}
