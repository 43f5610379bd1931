import type { LiveCatalog } from '../catalog/live-catalog.ts';
import { ERASED_NAME, HIDDEN_NAME } from '@fairground/protocol';
import { PRUNED, type Db } from '../../db/tables.ts';
import { ownedBotIds } from '../bots/bot-keys.ts';
import { audited, revise, type AdminContext } from './audit.ts';
import { requirePlayer } from './players.ts';
import { filterInParts } from './search.ts';
import { nameKey } from '../players/moderation-cache.ts';

const OWN_TABLES = [
  'tokens',
  'transfers',
  'logins',
  'bot_keys',
  'group_members',
  'group_organisers',
  'history',
  'bests',
  'ratings',
  'opponents',
  'rating_changes',
  'submissions',
  'attempts',
  'attempt_matches',
] as const;

/**
 * Clears what is left of every erased player. Most logs and frames hold only seat numbers, so those matches still replay
 * and verify. One that holds what the player typed is marked as deleted, and retention's next sweep takes its rows.
 */
export async function sweepErased(db: Db, { builtIn: { freeTextIds } }: LiveCatalog): Promise<void> {
  const erased = db.selectFrom('players').select('id').where('standing', '=', 'erased');
  for (const table of OWN_TABLES) await db.deleteFrom(table).where('player_id', 'in', erased).execute();
  const freeTextPackages = db.selectFrom('packages').select('hash').where('free_text', '=', 1);
  await db
    .updateTable('matches')
    .set({ pruned: PRUNED.everything })
    .where((eb) =>
      eb.or([eb('package', 'in', freeTextPackages), ...freeTextIds.map((id) => eb('game', '=', id))]),
    )
    .where('id', 'in', db.selectFrom('match_seats').select('match_id').where('player_id', 'in', erased))
    .execute();
  // A hidden scene's row is what keeps its picture from being stored again.
  await db.deleteFrom('scenes').where('player_id', 'in', erased).where('hidden_at', 'is', null).execute();
  await db.updateTable('scenes').set({ author: ERASED_NAME }).where('player_id', 'in', erased).execute();
  await db
    .updateTable('match_seats')
    .set({ name: ERASED_NAME, player_id: null })
    .where('player_id', 'in', erased)
    .execute();
}

/** The entries about the players, and those that hid or allowed a name which they have had. */
async function entriesNaming(db: Db, ids: string[]): Promise<number[]> {
  const entries = await db.selectFrom('audit_log').selectAll().execute();
  const own = entries.filter(({ player_ids }) => ids.some((id) => player_ids.includes(id)));
  const used = await db
    .selectFrom('match_seats')
    .select('name')
    .where('player_id', 'in', ids)
    .union(db.selectFrom('players').select('name').where('id', 'in', ids))
    .execute();
  const keys = new Set(
    [...used.map(({ name }) => name), ...own.map(({ subject }) => subject ?? '')].map(nameKey),
  );
  const aboutNames = entries.filter(({ action }) => action === 'hideName' || action === 'allowName');
  const others = await filterInParts(aboutNames, ({ subject }) => keys.has(nameKey(subject ?? '')));
  return [...new Set([...own, ...others].map((entry) => entry.id))];
}

/** Erases a player and their bots. Each row stays, without its name, so that every node can see whom to disconnect. */
export async function erase(db: Db, catalog: LiveCatalog, id: string): Promise<void> {
  await requirePlayer(db, id);
  const ids = [id, ...(await ownedBotIds(db, id))];
  const entries = await entriesNaming(db, ids);
  if (entries.length > 0)
    await db
      .updateTable('audit_log')
      .set({ subject: ERASED_NAME, detail: null })
      .where('id', 'in', entries)
      .execute();
  await db
    .updateTable('players')
    .set({ name: ERASED_NAME, standing: 'erased', owner_id: null })
    .where('id', 'in', ids)
    .execute();
  // An organiser's own name is often in the title.
  await db.updateTable('tournaments').set({ title: HIDDEN_NAME }).where('organiser_id', 'in', ids).execute();
  await sweepErased(db, catalog);
}

export function erasePlayer(admin: AdminContext, id: string): Promise<void> {
  return audited(admin, async (db) => {
    await erase(db, admin.catalog, id);
    return { action: 'erasePlayer', subject: `#${id.slice(-4)}` };
  });
}

/**
 * At the player's own wish. It is logged only for a member of a group, whose marks go too. Otherwise any visitor could
 * push the admin's entries out of the log.
 */
export async function eraseOwnPlayer(admin: AdminContext, id: string): Promise<void> {
  const groups = await admin.database.reader
    .selectFrom('group_members')
    .innerJoin('groups', 'groups.id', 'group_id')
    .select('groups.name')
    .where('player_id', '=', id)
    .orderBy('groups.name')
    .execute();
  if (groups.length === 0) return revise(admin, (db) => erase(db, admin.catalog, id));
  return audited(admin, async (db) => {
    await erase(db, admin.catalog, id);
    return { action: 'eraseOwnMember', actor: { id }, subject: groups.map(({ name }) => name).join(', ') };
  });
}
