import type { Kysely } from 'kysely';
import { key, required } from './columns.ts';

export async function createMatches({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('matches')
    .addColumn('id', 'text', key)
    .addColumn('room_id', 'text', required)
    .addColumn('game', 'text', required)
    .addColumn('visibility', 'text', required)
    .addColumn('origin', 'text', required)
    .addColumn('header', 'text', required)
    .addColumn('seed', 'text', required)
    .addColumn('created_at', 'bigint', required)
    .addColumn('ended_at', 'bigint')
    .addColumn('result', 'text')
    .addColumn('log_hash', 'text')
    .addColumn('state_hash', 'text')
    .addColumn('watchable', 'integer', required)
    .addColumn('listed_ms', 'integer')
    .addColumn('record_bytes', 'integer')
    .addColumn('frame_bytes', 'integer')
    .addColumn('pruned', 'integer', required)
    .execute();
  await schema
    .createTable('match_seats')
    .addColumn('match_id', 'text', required)
    .addColumn('seat', 'integer', required)
    .addColumn('player_id', 'text')
    .addColumn('name', 'text', required)
    .addColumn('kind', 'text', required)
    .addPrimaryKeyConstraint('match_seats_key', ['match_id', 'seat'])
    .execute();
  await schema
    .createTable('log_entries')
    .addColumn('match_id', 'text', required)
    .addColumn('position', 'integer', required)
    .addColumn('entry', 'text', required)
    .addPrimaryKeyConstraint('log_entries_key', ['match_id', 'position'])
    .execute();
  await schema
    .createTable('checkpoints')
    .addColumn('match_id', 'text', key)
    .addColumn('data', 'text', required)
    .execute();
  await schema
    .createTable('frames')
    .addColumn('match_id', 'text', required)
    .addColumn('position', 'integer', required)
    .addColumn('opens_segment', 'integer', required)
    .addColumn('first_ms', 'integer', required)
    .addColumn('last_ms', 'integer', required)
    .addColumn('last_tick', 'integer', required)
    .addColumn('codec', 'integer', required)
    .addColumn('markers', 'text')
    .addColumn('data', 'text', required)
    .addPrimaryKeyConstraint('frames_key', ['match_id', 'position'])
    .execute();
}
