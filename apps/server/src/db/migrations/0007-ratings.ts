import type { Kysely } from 'kysely';
import { required } from './columns.ts';

export async function createRatings({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('ratings')
    .addColumn('player_id', 'text', required)
    .addColumn('board', 'text', required)
    .addColumn('rating', 'double precision', required)
    .addColumn('deviation', 'double precision', required)
    .addColumn('volatility', 'double precision', required)
    .addColumn('provisional', 'integer', required)
    .addColumn('wins', 'integer', required)
    .addColumn('draws', 'integer', required)
    .addColumn('losses', 'integer', required)
    .addColumn('ended_at', 'bigint', required)
    .addColumn('day', 'text', required)
    .addColumn('week', 'text', required)
    .addColumn('match_id', 'text', required)
    .addPrimaryKeyConstraint('ratings_key', ['player_id', 'board'])
    .execute();
  await schema
    .createTable('rating_changes')
    .addColumn('match_id', 'text', required)
    .addColumn('seat', 'integer', required)
    .addColumn('player_id', 'text', required)
    .addColumn('old_rating', 'integer', required)
    .addColumn('new_rating', 'integer', required)
    .addColumn('provisional', 'integer', required)
    .addPrimaryKeyConstraint('rating_changes_key', ['match_id', 'seat'])
    .execute();

  await schema
    .createIndex('ratings_in_order')
    .on('ratings')
    .columns(['board', 'provisional', 'rating desc', 'player_id'])
    .execute();
  await schema.createIndex('ratings_by_match').on('ratings').column('match_id').execute();
  await schema.createIndex('rating_changes_by_player').on('rating_changes').column('player_id').execute();
}
