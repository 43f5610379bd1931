// Installing, updating, removing and stopping games. Each change is logged, and reaches the other nodes as the admin's do.
import type { GameRef } from '@fairground/engine';
import { LIMITS, type AboutGame, type InstalledGame } from '@fairground/protocol';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import type { Db } from '../../db/tables.ts';
import { audited, type AdminContext } from '../admin/audit.ts';
import { readStoredSettings } from '../settings/live-settings.ts';
import { storePackage, touchPackage, type PackageHead } from '../catalog/packages.ts';

export function aboutOf({ hash, manifest: { id, title, tagline, accent, artwork } }: PackageHead): AboutGame {
  return { id, title, tagline, accent, artwork, package: hash };
}

async function setSwitchedOff(db: Db, id: string, isOff: boolean): Promise<void> {
  const stored = await readStoredSettings(db);
  const others = (stored.disabledGames ?? []).filter((game) => game !== id);
  const settings = JSON.stringify({ ...stored, disabledGames: isOff ? [...others, id] : others });
  await db.updateTable('admin_state').set({ settings }).execute();
}

/** Makes a stored package the one that its game's new matches get. */
export async function activate(db: Db, head: PackageHead, now: number): Promise<InstalledGame> {
  const { id } = head.manifest;
  const games = await db.selectFrom('installed_games').selectAll().execute();
  const before = games.find((game) => game.id === id);
  const game = aboutOf(head);
  if (before?.package === head.hash) return { game, outcome: 'unchanged' };
  if (!before && games.length >= LIMITS.installedGames) throw new HttpRefusal('too_many_games');
  // A game that the host switched off stays so. One that was stopped for its failures gets another try.
  if (!before || before.failure !== null) await setSwitchedOff(db, id, false);
  if (before) await touchPackage(db, before.package, now);
  await db
    .insertInto('installed_games')
    .values({ id, package: head.hash, installed_at: now })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ package: head.hash, failure: null }))
    .execute();
  return { game, outcome: before ? 'updated' : 'installed' };
}

/** The package must have passed its check. */
export function install(admin: AdminContext, head: PackageHead, bytes: Buffer): Promise<InstalledGame> {
  return audited(admin, async (db) => {
    const now = admin.clock.now();
    await storePackage(db, head, bytes, now);
    const result = await activate(db, head, now);
    return { action: 'installGame', subject: head.manifest.title, detail: result.outcome, result };
  });
}

/** Its results, its replays and their packages stay. */
export function uninstall(admin: AdminContext, id: string): Promise<void> {
  return audited(admin, async (db) => {
    const row = await db
      .deleteFrom('installed_games')
      .where('id', '=', id)
      .returning('package')
      .executeTakeFirst();
    if (!row) throw new HttpRefusal('game_not_found');
    await touchPackage(db, row.package, admin.clock.now());
    await setSwitchedOff(db, id, false);
    return { action: 'removeGame', subject: id };
  });
}

/** Switches a game off, unless it has been updated since this package. */
export function stopFailingGame(
  admin: AdminContext,
  { game, package: hash = '' }: GameRef,
  failure: string,
): Promise<void> {
  return audited(admin, async (db) => {
    const stopped = await db
      .updateTable('installed_games')
      .set({ failure })
      .where('id', '=', game)
      .where('package', '=', hash)
      .executeTakeFirstOrThrow();
    if (stopped.numUpdatedRows > 0n) await setSwitchedOff(db, game, true);
    return { action: 'stopFailingGame', subject: game, detail: failure };
  });
}
