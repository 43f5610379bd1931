// What keeps a rating from being won off throwaway players, or off one partner.
import { MAX_GAIN_PER_OPPONENT, PROVEN_OPPONENTS, PROVISIONAL_DUELS } from '@fairground/protocol';
import type { Db, Tables } from '../../db/tables.ts';

type Rating = Tables['ratings'];

export function isProven({ provisional, opponents }: Pick<Rating, 'provisional' | 'opponents'>): boolean {
  return provisional === 0 || opponents >= PROVEN_OPPONENTS;
}

/** Undefined if the two have not met. */
export async function readGained(
  db: Db,
  { player_id, board }: Rating,
  opponent_id: string,
): Promise<number | undefined> {
  const query = db.selectFrom('opponents').select('gained');
  return (await query.where((eb) => eb.and({ player_id, board, opponent_id })).executeTakeFirst())?.gained;
}

export async function writeGained(
  db: Db,
  { player_id, board }: Rating,
  opponent_id: string,
  gained: number,
): Promise<void> {
  await db
    .insertInto('opponents')
    .values({ player_id, board, opponent_id, gained })
    .onConflict((conflict) => conflict.columns(['player_id', 'board', 'opponent_id']).doUpdateSet({ gained }))
    .execute();
}

/** Establishes a provisional rating that has met enough proven opponents, without the points that it may not keep. */
export async function establishIfDue(db: Db, rating: Rating): Promise<Rating> {
  const { player_id, board, provisional, wins, draws, losses, opponents } = rating;
  if (!provisional || wins + draws + losses < PROVISIONAL_DUELS || opponents < PROVEN_OPPONENTS)
    return rating;
  const rows = await db
    .selectFrom('opponents as met')
    .leftJoin('ratings', (join) =>
      join.onRef('ratings.player_id', '=', 'met.opponent_id').on('ratings.board', '=', board),
    )
    .select(['opponent_id', 'gained', 'provisional', 'opponents'])
    .where('met.player_id', '=', player_id)
    .where('met.board', '=', board)
    .execute();
  const met = rows.map((row) => ({
    ...row,
    isProven: isProven({ provisional: row.provisional ?? 1, opponents: row.opponents ?? 0 }),
  }));
  if (met.filter((each) => each.isProven).length < PROVEN_OPPONENTS) return rating;

  let excess = 0;
  for (const { opponent_id, gained, isProven } of met) {
    const allowed = isProven ? MAX_GAIN_PER_OPPONENT : 0;
    if (gained <= allowed) continue;
    excess += gained - allowed;
    await writeGained(db, rating, opponent_id, allowed);
  }
  return { ...rating, provisional: 0, rating: rating.rating - excess };
}
