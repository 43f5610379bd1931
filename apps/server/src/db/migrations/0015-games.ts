import type { Kysely } from 'kysely';
import { key, required } from './columns.ts';

export async function createGames({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('packages')
    .addColumn('hash', 'text', key)
    .addColumn('api', 'integer', required)
    .addColumn('manifest', 'text', required)
    .addColumn('free_text', 'integer', required)
    .addColumn('stored_at', 'bigint', required)
    .execute();
  await schema
    .createTable('package_parts')
    .addColumn('hash', 'text', required)
    .addColumn('position', 'integer', required)
    .addColumn('data', 'text', required)
    .addPrimaryKeyConstraint('package_parts_key', ['hash', 'position'])
    .execute();
  await schema
    .createTable('installed_games')
    .addColumn('id', 'text', key)
    .addColumn('package', 'text', required)
    .addColumn('installed_at', 'bigint', required)
    .addColumn('failure', 'text')
    .execute();
  await schema
    .createTable('submissions')
    .addColumn('id', 'text', key)
    .addColumn('player_id', 'text', required)
    .addColumn('game', 'text', required)
    .addColumn('title', 'text', required)
    .addColumn('package', 'text')
    .addColumn('status', 'text', required)
    .addColumn('note', 'text')
    .addColumn('created_at', 'bigint', required)
    .execute();
  await schema.createIndex('submissions_by_player').on('submissions').column('player_id').execute();
  await schema.alterTable('matches').addColumn('package', 'text').execute();
  await schema
    .createIndex('matches_by_package')
    .on('matches')
    .column('package')
    .where('package', 'is not', null)
    .execute();
  await schema.alterTable('tournaments').addColumn('packages', 'text').execute();
}
