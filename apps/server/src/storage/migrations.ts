import { sql, type ColumnDefinitionBuilder, type Kysely, type Migration } from 'kysely';

function required(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder {
  return column.notNull();
}

function key(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder {
  return column.notNull().primaryKey();
}

async function createPlayers({ schema }: Kysely<unknown>): Promise<void> {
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

async function createRooms({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('rooms')
    .addColumn('id', 'text', key)
    .addColumn('epoch', 'integer', required)
    .addColumn('data', 'text', required)
    .execute();
  await schema
    .createTable('accepted_actions')
    .addColumn('room_id', 'text', required)
    .addColumn('player_id', 'text', required)
    .addColumn('slot', 'integer', required)
    .addColumn('serial', 'integer', required)
    .addColumn('action_id', 'text', required)
    .addColumn('ack', 'text', required)
    .addPrimaryKeyConstraint('accepted_actions_key', ['room_id', 'player_id', 'slot'])
    .execute();
}

async function createMatches({ schema }: Kysely<unknown>): Promise<void> {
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

async function createScenes({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('scenes')
    .addColumn('id', 'text', key)
    .addColumn('player_id', 'text', required)
    .addColumn('author', 'text', required)
    .addColumn('layout', 'text', required)
    .addColumn('created_at', 'bigint', required)
    .execute();
}

async function createLeaderboards({ schema }: Kysely<unknown>): Promise<void> {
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

/** They run in order of name. A released one is never edited: add another. */
export const MIGRATIONS: Record<string, Migration> = {
  '0001-players': { up: createPlayers },
  '0002-rooms': { up: createRooms },
  '0003-matches': { up: createMatches },
  '0004-scenes': { up: createScenes },
  '0005-leaderboards': { up: createLeaderboards },
};
