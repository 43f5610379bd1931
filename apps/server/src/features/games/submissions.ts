// Games that players hand in, for the host to try and approve.
import { LIMITS, randomId, type AdminGames, type InstalledGame, type Submission } from '@fairground/protocol';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import type { Db } from '../../db/tables.ts';
import { audited, revise, type AdminContext } from '../admin/audit.ts';
import { aboutOf, activate } from './installs.ts';
import { dropIfUnused, readHead, storePackage, toHead, type PackageHead } from '../catalog/packages.ts';

/** The newest first. */
export async function readOwnSubmissions(db: Db, playerId: string): Promise<Submission[]> {
  const rows = await db
    .selectFrom('submissions')
    .selectAll()
    .where('player_id', '=', playerId)
    .orderBy('created_at', 'desc')
    .execute();
  return rows.map(({ game, title, status, note, created_at }) => ({
    game,
    title,
    status,
    note,
    createdAt: new Date(created_at).toISOString(),
  }));
}

/** The oldest first. A banned player's are left out. */
export async function readWaiting(db: Db): Promise<AdminGames['waiting']> {
  const rows = await db
    .selectFrom('submissions')
    .innerJoin('packages', 'hash', 'package')
    .innerJoin('players', 'players.id', 'player_id')
    .select([
      'submissions.id',
      'submissions.created_at',
      'hash',
      'api',
      'manifest',
      'player_id',
      'name',
      'bot',
    ])
    .where('standing', 'is', null)
    .orderBy('submissions.created_at')
    .execute();
  return rows.map((row) => ({
    ...aboutOf(toHead(row)),
    submission: row.id,
    author: { id: row.player_id, name: row.name, bot: row.bot === 1 },
    createdAt: new Date(row.created_at).toISOString(),
  }));
}

/** Undefined unless it is waiting. */
export async function findSubmission(
  db: Db,
  id: string,
): Promise<{ game: string; package: string; playerId: string } | undefined> {
  const row = await db.selectFrom('submissions').selectAll().where('id', '=', id).executeTakeFirst();
  return row?.package ? { game: row.game, package: row.package, playerId: row.player_id } : undefined;
}

/** It replaces the player's earlier one for that game, under a new id, so that the host never approves a file unseen. */
export function handIn(
  context: AdminContext,
  playerId: string,
  head: PackageHead,
  bytes: Buffer,
): Promise<void> {
  const { id: game, title } = head.manifest;
  return revise(context, async (db) => {
    const own = await db
      .selectFrom('submissions')
      .selectAll()
      .where('player_id', '=', playerId)
      .orderBy('created_at')
      .execute();
    const isFull = own.length >= LIMITS.submissionsPerPlayer;
    const replaced =
      own.find((row) => row.game === game) ?? own.find((row) => isFull && row.status !== 'waiting');
    if (isFull && !replaced)
      throw new HttpRefusal(
        'too_many_games',
        `You have handed in ${own.length} games. Wait for the host's answer.`,
      );
    if (replaced) await db.deleteFrom('submissions').where('id', '=', replaced.id).execute();
    if (replaced?.package) await dropIfUnused(db, replaced.package);
    const waiting = await db.selectFrom('submissions').select('id').where('status', '=', 'waiting').execute();
    if (waiting.length >= LIMITS.waitingGames)
      throw new HttpRefusal('too_many_games', 'Too many games are waiting for the host. Try again later.');
    const now = context.clock.now();
    await storePackage(db, head, bytes, now);
    await db
      .insertInto('submissions')
      .values({
        id: randomId(),
        player_id: playerId,
        game,
        title,
        package: head.hash,
        status: 'waiting',
        created_at: now,
      })
      .execute();
  });
}

async function answer(
  db: Db,
  id: string,
  status: Submission['status'],
  note: string | null,
): Promise<{ head: PackageHead; playerIds: string[] }> {
  const found = await findSubmission(db, id);
  const head = found && (await readHead(db, found.package));
  if (!head)
    throw new HttpRefusal(
      'game_not_found',
      'That game is no longer waiting. Its author may have handed in a newer one.',
    );
  await db.updateTable('submissions').set({ status, note, package: null }).where('id', '=', id).execute();
  return { head, playerIds: [found.playerId] };
}

export function approve(admin: AdminContext, id: string): Promise<InstalledGame> {
  return audited(admin, async (db) => {
    const { head, playerIds } = await answer(db, id, 'approved', null);
    const result = await activate(db, head, admin.clock.now());
    return { action: 'installGame', subject: head.manifest.title, detail: result.outcome, playerIds, result };
  });
}

export function decline(admin: AdminContext, id: string, note: string): Promise<void> {
  return audited(admin, async (db) => {
    const { head, playerIds } = await answer(db, id, 'declined', note || null);
    return { action: 'declineGame', subject: head.manifest.title, playerIds };
  });
}
