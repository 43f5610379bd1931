import { sql, type Kysely } from 'kysely';
import { required } from './columns.ts';

export async function createOpponents(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('opponents')
    .addColumn('player_id', 'text', required)
    .addColumn('board', 'text', required)
    .addColumn('opponent_id', 'text', required)
    .addColumn('gained', 'double precision', required)
    .addPrimaryKeyConstraint('opponents_key', ['player_id', 'board', 'opponent_id'])
    .execute();
  await db.schema
    .alterTable('ratings')
    .addColumn('opponents', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();

  await sql`
    insert into opponents (player_id, board, opponent_id, gained)
    select own.player_id, ratings.board, other.player_id, sum(own.new_rating - own.old_rating)
    from rating_changes as own
    join rating_changes as other on other.match_id = own.match_id and other.seat != own.seat
    join ratings on ratings.player_id = own.player_id
    group by own.player_id, ratings.board, other.player_id`.execute(db);
  await sql`
    update ratings set opponents =
      (select count(*) from opponents where player_id = ratings.player_id and board = ratings.board)`.execute(
    db,
  );
}
