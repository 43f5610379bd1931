import { MAX_GAIN_PER_OPPONENT } from '@fairground/protocol';
import type { Listing } from '../../rooms/store.ts';
import { boardKey } from './boards.ts';
import type { Db, Tables } from '../../db/tables.ts';
import { afterDuel, afterRest, NEWCOMER } from './glicko.ts';
import { establishIfDue, isProven, readGained, writeGained } from './opponents.ts';

type Row = Tables['ratings'];
type Key = Pick<Row, 'player_id' | 'board'>;

interface Duel {
  listing: Listing;
  winner: number | null;
  sides: [Key, Key];
}

/** A person against a bot is no rated duel: the two are on different lists. */
function duelOf(listing: Listing): Duel | undefined {
  const { game, rated, seats } = listing;
  const [first, second] = seats;
  if (!rated || seats.length !== 2 || !first?.playerId || !second?.playerId || first.kind !== second.kind)
    return undefined;
  const players = first.kind === 'bot' ? 'bots' : 'people';
  const board = boardKey({ game, mode: rated.mode, team: 'solo', players });
  const sides: Duel['sides'] = [
    { player_id: first.playerId, board },
    { player_id: second.playerId, board },
  ];
  return { listing, winner: rated.winner, sides };
}

function nameOf({ player_id, board }: Key): string {
  return `${player_id} ${board}`;
}

/** Reads a row, or makes a newcomer's, and keeps other writers off it until the transaction ends. */
function lock(db: Db, key: Key): Promise<Row> {
  const unplayed = {
    provisional: 1,
    wins: 0,
    draws: 0,
    losses: 0,
    opponents: 0,
    ended_at: 0,
    day: '',
    week: '',
    match_id: '',
  };
  return db
    .insertInto('ratings')
    .values({ ...key, ...NEWCOMER, ...unplayed })
    .onConflict((conflict) => conflict.columns(['player_id', 'board']).doUpdateSet({ board: key.board }))
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** An established rating moves only against a proven opponent, and gains only so much from any one. */
async function played(db: Db, own: Row, rival: Row, seat: number, { listing, winner }: Duel): Promise<Row> {
  const { at, day, week, matchId } = listing;
  const [won, drew] = [Number(winner === seat), Number(winner === null)];
  const gained = await readGained(db, own, rival.player_id);
  const rested = afterRest(own, at - own.ended_at);
  const moves = own.provisional === 1 || isProven(rival);
  const skill = moves ? afterDuel(rested, afterRest(rival, at - rival.ended_at), won + drew / 2) : rested;
  const allowed = own.provisional ? Infinity : Math.max(0, MAX_GAIN_PER_OPPONENT - (gained ?? 0));
  const change = Math.min(skill.rating - own.rating, allowed);
  await writeGained(db, own, rival.player_id, (gained ?? 0) + change);
  return {
    ...own,
    ...skill,
    rating: own.rating + change,
    wins: own.wins + won,
    draws: own.draws + drew,
    losses: own.losses + 1 - won - drew,
    opponents: own.opponents + Number(gained === undefined),
    ended_at: at,
    day,
    week,
    match_id: matchId,
  };
}

async function store(db: Db, { player_id, board, ...fields }: Row): Promise<void> {
  await db
    .updateTable('ratings')
    .set(fields)
    .where('player_id', '=', player_id)
    .where('board', '=', board)
    .execute();
}

/**
 * Rates the duels among `listings`, in the transaction that ends them. The key of `rating_changes` fails any
 * transaction that would rate one again.
 */
export async function writeRatings(db: Db, listings: Listing[]): Promise<void> {
  const duels = listings.flatMap((listing) => duelOf(listing) ?? []);
  const keys = new Map(duels.flatMap(({ sides }) => sides.map((key) => [nameOf(key), key] as const)));
  const rows = new Map<string, Row>();
  // Every writer locks in the same order, so no two wait for each other.
  for (const [name, key] of [...keys].sort(([a], [b]) => (a < b ? -1 : 1)))
    rows.set(name, await lock(db, key));

  for (const duel of duels) {
    const before = duel.sides.flatMap((key) => rows.get(nameOf(key)) ?? []);
    const after: Row[] = [];
    for (const [seat, own] of before.entries())
      after.push(await played(db, own, before[1 - seat] ?? own, seat, duel));
    // This very duel may be what proves the opponent.
    for (const row of after) await store(db, row);
    for (const [seat, row] of after.entries()) {
      const next = await establishIfDue(db, row);
      if (next !== row) await store(db, next);
      rows.set(nameOf(next), next);
      const change = {
        old_rating: Math.round(before[seat]?.rating ?? 0),
        new_rating: Math.round(next.rating),
      };
      const { match_id, player_id, provisional } = next;
      await db
        .insertInto('rating_changes')
        .values({ match_id, seat, player_id, provisional, ...change })
        .execute();
    }
  }
}
