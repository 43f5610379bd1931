import type { Kysely } from 'kysely';
import { key, required } from './columns.ts';

/** A challenge itself is stored as a tournament is. */
export async function createChallenges({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('attempts')
    .addColumn('challenge_id', 'text', required)
    .addColumn('player_id', 'text', required)
    .addColumn('number', 'integer', required)
    .addColumn('started_at', 'bigint', required)
    .addColumn('active_at', 'bigint', required)
    .addColumn('ended_at', 'bigint')
    .addColumn('score', 'double precision', required)
    .addColumn('epoch', 'integer', required)
    .addColumn('steps', 'integer', required)
    .addColumn('answers', 'text', required)
    .addPrimaryKeyConstraint('attempts_key', ['challenge_id', 'player_id', 'number'])
    .execute();
  await schema
    .createTable('attempt_matches')
    .addColumn('match_id', 'text', key)
    .addColumn('challenge_id', 'text', required)
    .addColumn('player_id', 'text', required)
    .addColumn('number', 'integer', required)
    .addColumn('position', 'integer', required)
    .addColumn('score', 'double precision', required)
    .addColumn('failure', 'text')
    .addColumn('verified', 'integer')
    .execute();
  await schema
    .createIndex('attempt_matches_in_order')
    .on('attempt_matches')
    .columns(['challenge_id', 'player_id', 'number', 'position'])
    .unique()
    .execute();
  await schema
    .createIndex('attempt_matches_unverified')
    .on('attempt_matches')
    .column('verified')
    .where('verified', 'is', null)
    .execute();
}
