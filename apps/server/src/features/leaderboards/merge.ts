// Makes one player's bests and ratings another's. The two must never have met.
import { sql } from 'kysely';
import type { Db, Tables } from '../../db/tables.ts';

type Rating = Tables['ratings'];

function duelsOf({ wins, draws, losses }: Rating): number {
  return wins + draws + losses;
}

/** On a board where both have one, the better score counts. */
async function mergeBests(db: Db, from: string, to: string): Promise<void> {
  const dropWorse = (own: string, other: string): Promise<unknown> =>
    sql`delete from bests where player_id = ${own} and exists (
      select 1 from bests as other
      where other.player_id = ${other} and other.board = bests.board and other.period = bests.period
        and (other.minus_score, other.time_ms, other.ended_at) <= (bests.minus_score, bests.time_ms, bests.ended_at))`.execute(
      db,
    );
  await dropWorse(from, to);
  await dropWorse(to, from);
  await db.updateTable('bests').set({ player_id: to }).where('player_id', '=', from).execute();
}

/** On a board where both have one, the rating that rests on more duels counts, and the tallies add up. */
async function mergeRatings(db: Db, from: string, to: string): Promise<void> {
  const rows = await db.deleteFrom('ratings').where('player_id', 'in', [from, to]).returningAll().execute();
  const merged = new Map<string, Rating>();
  for (const row of rows.sort((a, b) => duelsOf(b) - duelsOf(a))) {
    const kept = merged.get(row.board);
    const { ended_at, day, week, match_id } = kept && kept.ended_at > row.ended_at ? kept : row;
    const sum = (tally: 'wins' | 'draws' | 'losses'): number => row[tally] + (kept?.[tally] ?? 0);
    const tallies = { wins: sum('wins'), draws: sum('draws'), losses: sum('losses') };
    merged.set(row.board, { ...(kept ?? row), ...tallies, player_id: to, ended_at, day, week, match_id });
  }
  if (merged.size > 0)
    await db
      .insertInto('ratings')
      .values([...merged.values()])
      .execute();
}

/** What each has gained from an opponent adds up, so that the cap on it still holds. */
async function mergeOpponents(db: Db, from: string, to: string): Promise<void> {
  const replaced = (column: string): unknown =>
    sql`case when ${sql.ref(column)} = ${from} then ${to} else ${sql.ref(column)} end`;
  await sql`
    insert into opponents (player_id, board, opponent_id, gained)
    select ${replaced('player_id')}, board, ${replaced('opponent_id')}, gained from opponents
    where player_id = ${from} or opponent_id = ${from}
    on conflict (player_id, board, opponent_id) do update set gained = opponents.gained + excluded.gained`.execute(
    db,
  );
  await sql`delete from opponents where player_id = ${from} or opponent_id = ${from}`.execute(db);
  await sql`
    update ratings set opponents =
      (select count(*) from opponents where player_id = ratings.player_id and board = ratings.board)
    where player_id = ${to} or player_id in (select opponent_id from opponents where player_id = ${to})`.execute(
    db,
  );
}

export async function mergeResults(db: Db, from: string, to: string): Promise<void> {
  await mergeBests(db, from, to);
  await mergeRatings(db, from, to);
  await mergeOpponents(db, from, to);
}
