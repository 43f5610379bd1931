import type { Kysely } from 'kysely';
import { key, required } from './columns.ts';

export async function createTournaments({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('tournaments')
    .addColumn('id', 'text', key)
    .addColumn('organiser_id', 'text', required)
    .addColumn('title', 'text', required)
    .addColumn('game', 'text', required)
    .addColumn('format', 'text', required)
    .addColumn('players', 'text', required)
    .addColumn('visibility', 'text', required)
    .addColumn('settings', 'text', required)
    .addColumn('layout_seed', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('round', 'integer', required)
    .addColumn('between_rounds', 'integer', required)
    .addColumn('next_round_at', 'bigint')
    .addColumn('created_at', 'bigint', required)
    .addColumn('changed_at', 'bigint', required)
    .addColumn('ended_at', 'bigint')
    .execute();
  await schema.createIndex('tournaments_by_status').on('tournaments').column('status').execute();
  await schema
    .createTable('entrants')
    .addColumn('tournament_id', 'text', required)
    .addColumn('player_id', 'text', required)
    .addColumn('position', 'integer', required)
    .addColumn('status', 'text', required)
    .addColumn('seed', 'integer')
    .addColumn('forgiven', 'integer', required)
    .addPrimaryKeyConstraint('entrants_key', ['tournament_id', 'player_id'])
    .execute();
  await schema.createIndex('entrants_by_player').on('entrants').column('player_id').execute();
  await schema
    .createTable('bouts')
    .addColumn('tournament_id', 'text', required)
    .addColumn('round', 'integer', required)
    .addColumn('slot', 'integer', required)
    .addColumn('attempt', 'integer', required)
    .addColumn('room_id', 'text')
    .addColumn('match_id', 'text', (column) => column.unique())
    .addColumn('hurried', 'integer', required)
    .addColumn('progress', 'text')
    .addColumn('verdict', 'text')
    .addPrimaryKeyConstraint('bouts_key', ['tournament_id', 'round', 'slot', 'attempt'])
    .execute();
}
