import {
  HIDDEN_NAME,
  type AdminPage,
  type AdminPlayer,
  type Player,
  type SearchQuery,
} from '@fairground/protocol';
import { sql, type InferResult } from 'kysely';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import { cursorOrRefuse } from '../../common/http/route.ts';
import { createdPlaceSchema, nextCursorOf } from '../../common/http/cursor.ts';
import { notErased, readPlayer, toPlayer, writeName } from '../players/players.ts';
import type { Db, Tables } from '../../db/tables.ts';
import { audited, type AdminContext } from './audit.ts';
import { barName, barredHash } from '../players/moderation-cache.ts';
import { toLogin } from '../logins/logins.ts';
import { holds } from './search.ts';

const PLAYERS_PER_READ = 500;

export async function requirePlayer(db: Db, id: string): Promise<Tables['players']> {
  const row = await readPlayer(db, id);
  if (!row) throw new HttpRefusal('player_not_found');
  return row;
}

/** The newest first. */
export async function listPlayers(
  db: Db,
  {
    search,
    limit,
    cursor,
    banned,
    organisers,
    guests,
  }: SearchQuery & Partial<Record<'banned' | 'organisers' | 'guests', boolean>>,
): Promise<AdminPage<AdminPlayer>> {
  const all = db
    .selectFrom('players')
    .leftJoin('logins', 'logins.player_id', 'players.id')
    .selectAll('players')
    .select(['username', 'oidc_subject', 'organiser'])
    .select((eb) =>
      eb
        .selectFrom('players as owner')
        .select('owner.name')
        .whereRef('owner.id', '=', 'players.owner_id')
        .as('owner_name'),
    )
    .where((eb) => (banned ? eb('standing', '=', 'banned') : notErased(eb)))
    .$if(organisers === true, (query) => query.where('organiser', '=', 1))
    .$if(guests === true, (query) =>
      query.where('organiser', 'is', null).where('bot', '=', 0).where('standing', 'is', null),
    )
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .limit(PLAYERS_PER_READ);
  const found: InferResult<typeof all> = [];
  for (let place = cursorOrRefuse(cursor, createdPlaceSchema); found.length <= limit;) {
    const rows = await (
      place ? all.where(sql<boolean>`(created_at, id) < (${sql.join(place)})`) : all
    ).execute();
    found.push(
      ...rows.filter(({ name, username, id }) => holds([name, username], search) || isTagOf(id, search)),
    );
    const last = rows[PLAYERS_PER_READ - 1];
    if (!last) break;
    place = [last.created_at, last.id];
  }
  return {
    items: found.slice(0, limit).map(({ organiser, ...row }) => ({
      ...toPlayer(row),
      banned: row.standing === 'banned',
      createdAt: new Date(row.created_at).toISOString(),
      login: organiser === null ? null : toLogin({ ...row, organiser }),
      owner: row.owner_id === null ? null : { id: row.owner_id, name: row.owner_name ?? '' },
    })),
    nextCursor: nextCursorOf(found, limit, (last) => [last.created_at, last.id]),
  };
}

/** A whole id, or its end after a `#`, as pages show it beside namesakes. */
function isTagOf(id: string, search: string): boolean {
  const text = search.trim().toLowerCase();
  return text === id || (text.includes('#') && id.endsWith(text.slice(text.lastIndexOf('#') + 1)));
}

/** The player cannot take the old name back. Others may still have it. */
export async function renamePlayer(admin: AdminContext, id: string, name: string): Promise<Player> {
  await audited(admin, async (db) => {
    const player = toPlayer(await requirePlayer(db, id));
    await writeName(db, player, name);
    await barName(db, barredHash(player.name, id), admin.clock.now());
    await db.deleteFrom('barred_names').where('hash', '=', barredHash(name, id)).execute();
    await db
      .updateTable('scenes')
      .set({ author: name })
      .where('player_id', '=', id)
      .where('author', '=', player.name)
      .execute();
    return { action: 'renamePlayer', subject: player.name, detail: name, playerIds: [id] };
  });
  return toPlayer(await requirePlayer(admin.database.reader, id));
}

/** A banned player's name, scores and ratings are kept out of sight, and come back with them. So do their bots. */
export function setBanned(admin: AdminContext, id: string, banned: boolean): Promise<void> {
  return audited(admin, async (db) => {
    const { name } = await requirePlayer(db, id);
    const players = await db
      .updateTable('players')
      .set({ standing: banned ? 'banned' : null })
      .where((eb) => eb('id', '=', id).or('owner_id', '=', id))
      .where(notErased)
      .returning(['id', 'name'])
      .execute();
    for (const player of players) {
      await db.deleteFrom('transfers').where('player_id', '=', player.id).execute();
      // A room that was open at the ban stored the name that it showed.
      const hiddenSeats = db
        .updateTable('match_seats')
        .where('player_id', '=', player.id)
        .where('name', '=', HIDDEN_NAME);
      if (!banned) await hiddenSeats.set({ name: player.name }).execute();
    }
    return { action: banned ? 'banPlayer' : 'unbanPlayer', subject: name, playerIds: [id] };
  });
}
