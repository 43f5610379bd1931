// Gives a member all that they played as a guest. The guest is then gone, and so are its tokens, which may be on a shared computer.
import { sql } from 'kysely';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import type { Db } from '../../db/tables.ts';
import { audited } from '../admin/audit.ts';
import { erase } from '../admin/erase.ts';
import { requirePlayer } from '../admin/players.ts';
import { revokeKey } from '../bots/bot-keys.ts';
import { mergeResults } from '../leaderboards/merge.ts';
import { readLogin } from '../logins/logins.ts';
import { requireMember, type MemberAction } from './members.ts';

const PLAYER_TABLES = [
  'match_seats',
  'history',
  'rating_changes',
  'entrants',
  'attempts',
  'attempt_matches',
  'scenes',
  'submissions',
] as const;

/** Why the two cannot be made one, if they cannot. */
async function findObstacle(db: Db, guestId: string, memberId: string): Promise<string | undefined> {
  const guest = await requirePlayer(db, guestId);
  if (guest.bot || guest.standing || (await readLogin(db, guestId)))
    return 'Only a guest who is not banned can be attached.';
  const seats = db.selectFrom('match_seats').select('match_id');
  const entries = db.selectFrom('entrants').select('tournament_id');
  const met = [
    seats.where('player_id', '=', guestId).where('match_id', 'in', seats.where('player_id', '=', memberId)),
    entries
      .where('player_id', '=', guestId)
      .where('tournament_id', 'in', entries.where('player_id', '=', memberId)),
  ];
  for (const query of met)
    if (await query.executeTakeFirst())
      return 'The two have been in one match or tournament, so they count as two people.';
  const busy = [
    db
      .selectFrom('rooms')
      .select('id')
      .where(sql<boolean>`data like ${`%${guestId}%`}`),
    db
      .selectFrom('tournaments')
      .select('id')
      .where('ended_at', 'is', null)
      .where('id', 'in', entries.where('player_id', '=', guestId).where('status', '=', 'in')),
  ];
  for (const query of busy)
    if (await query.executeTakeFirst())
      return 'That guest is still in a room or a tournament. Try again once that is over: an empty room closes within an hour.';
  return undefined;
}

/** Returns the hashes of the tokens that ended, for `announceSignOuts`. */
export function attachGuest(action: MemberAction, guestId: string): Promise<string[]> {
  return audited(action, async (db) => {
    const { playerId } = action;
    const { entry } = await requireMember(db, action);
    const obstacle = await findObstacle(db, guestId, playerId);
    if (obstacle) throw new HttpRefusal('cannot_attach', obstacle);
    const guest = await requirePlayer(db, guestId);
    const ended = await revokeKey(db, guestId);
    await mergeResults(db, guestId, playerId);
    for (const table of PLAYER_TABLES)
      await db.updateTable(table).set({ player_id: playerId }).where('player_id', '=', guestId).execute();
    await db
      .updateTable('tournaments')
      .set({ organiser_id: playerId })
      .where('organiser_id', '=', guestId)
      .execute();
    await db.updateTable('players').set({ owner_id: playerId }).where('owner_id', '=', guestId).execute();
    await erase(db, action.catalog, guestId);
    return { ...entry, action: 'attachGuest', detail: guest.name, result: ended };
  });
}
