import { jsonObjectSchema, type AdminPage, type AdminScene, type SearchQuery } from '@fairground/protocol';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import { inChunks } from '../../db/in-chunks.ts';
import type { Db } from '../../db/tables.ts';
import { audited, type AdminContext } from './audit.ts';
import { orderClosed } from './rooms.ts';
import { searchIn } from './search.ts';

/** The newest first. */
export async function listScenes(db: Db, query: SearchQuery): Promise<AdminPage<AdminScene>> {
  const newest = db.selectFrom('scenes').orderBy('created_at', 'desc').orderBy('id');
  const all = await newest.select(['id', 'author']).execute();
  // A scene's link can be pasted in.
  const { items, nextCursor } = await searchIn(all, query, ({ id, author }) => [
    author,
    query.search.includes(id) ? query.search : null,
  ]);
  const ids = items.map(({ id }) => id);
  const rows = ids.length === 0 ? [] : await newest.selectAll().where('id', 'in', ids).execute();
  return {
    items: rows.map(({ id, author, layout, hidden_at, created_at }) => ({
      id,
      scene: { author, ...jsonObjectSchema.parse(JSON.parse(layout)) },
      hidden: hidden_at !== null,
      createdAt: new Date(created_at).toISOString(),
    })),
    nextCursor,
  };
}

/** Other players can store the same picture, each under an id of its own. */
async function copiesOf(db: Db, id: string): Promise<string[]> {
  const layout = db.selectFrom('scenes').select('layout').where('id', '=', id);
  const copies = await db.selectFrom('scenes').select('id').where('layout', '=', layout).execute();
  if (copies.length === 0) throw new HttpRefusal('scene_not_found');
  return copies.map((copy) => copy.id);
}

/** A record holds its scene, and must go on verifying. So the matches that were played in it are left to their players. */
export async function hideScene(admin: AdminContext, id: string): Promise<void> {
  const { reader } = admin.database;
  const copies = await copiesOf(reader, id);
  const matches: { id: string; room_id: string }[] = [];
  const all = reader.selectFrom('matches').select(['id', 'room_id']);
  for (const copy of copies) matches.push(...(await all.where('header', 'like', `%"${copy}"%`).execute()));
  const matchIds = matches.map((match) => match.id);
  const roomIds = new Set(matches.map((match) => match.room_id));
  await audited(admin, async (db) => {
    await db.updateTable('scenes').set({ hidden_at: admin.clock.now() }).where('id', 'in', copies).execute();
    const unlist = db.updateTable('matches').set({ watchable: 0, listed_ms: null });
    await inChunks(matchIds, (ids) => unlist.where('id', 'in', ids));
    await inChunks(matchIds, (ids) => db.deleteFrom('history').where('match_id', 'in', ids));
    const rooms = await db.selectFrom('rooms').select('id').execute();
    const open = rooms.map((room) => room.id).filter((roomId) => roomIds.has(roomId));
    await orderClosed(db, open, true);
    return { action: 'hideScene', subject: id };
  });
}

export async function showScene(admin: AdminContext, id: string): Promise<void> {
  const copies = await copiesOf(admin.database.reader, id);
  await audited(admin, async (db) => {
    await db.updateTable('scenes').set({ hidden_at: null }).where('id', 'in', copies).execute();
    return { action: 'showScene', subject: id };
  });
}
