import { sql, type Kysely } from 'kysely';
import { required } from './columns.ts';

export async function createLeaderboards({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('history')
    .addColumn('player_id', 'text', required)
    .addColumn('ended_at', 'bigint', required)
    .addColumn('match_id', 'text', required)
    .addColumn('seat', 'integer', required)
    .addColumn('board', 'text')
    .addColumn('score', 'integer')
    .addColumn('time_ms', 'integer')
    .addPrimaryKeyConstraint('history_key', ['match_id', 'seat'])
    .execute();
  await schema
    .createTable('bests')
    .addColumn('board', 'text', required)
    .addColumn('period', 'text', required)
    .addColumn('player_id', 'text', required)
    .addColumn('minus_score', 'integer', required)
    .addColumn('time_ms', 'integer', required)
    .addColumn('ended_at', 'bigint', required)
    .addColumn('match_id', 'text', required)
    .addColumn('seat', 'integer', required)
    .addColumn('rerun', 'text')
    .addPrimaryKeyConstraint('bests_key', ['player_id', 'period', 'board'])
    .execute();

  const index = (name: string, table: string, columns: string[], only?: string): Promise<void> => {
    const whole = schema.createIndex(name).on(table).columns(columns);
    return (only ? whole.where(sql.raw<boolean>(only)) : whole).execute();
  };
  await index('history_by_player', 'history', ['player_id', 'ended_at', 'match_id']);
  await index('bests_in_order', 'bests', [
    'period',
    'board',
    'minus_score',
    'time_ms',
    'ended_at',
    'player_id',
  ]);
  await index('bests_by_match', 'bests', ['match_id']);
  await index('bests_to_rerun', 'bests', ['ended_at'], 'rerun is null');
  await index('seats_by_player', 'match_seats', ['player_id']);
  await index('tokens_by_player', 'tokens', ['player_id']);
  await index('matches_listed', 'matches', ['game', 'ended_at'], 'listed_ms is not null');
  await index('matches_with_records', 'matches', ['ended_at', 'record_bytes'], 'record_bytes > 0');
  await index('matches_with_frames', 'matches', ['ended_at', 'frame_bytes'], 'frame_bytes > 0');
}
