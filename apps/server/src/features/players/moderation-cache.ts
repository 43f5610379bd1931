import { foldText, hashText, LIMITS, refuse, type Reply } from '@fairground/protocol';
import type { Db, Restriction } from '../../db/tables.ts';

/** What the spellings of one name have in common. SQL cannot work this out alike on both engines. */
export function nameKey(name: string): string {
  const folded = foldText(name);
  return folded.replace(/\p{P}/gu, '') || folded;
}

/** Only a hash is kept, so that barring a name does not preserve it. With no player, it is barred for all. */
export function barredHash(name: string, playerId: string = ''): string {
  return hashText(`${playerId} ${nameKey(name)}`);
}

export async function barName(db: Db, hash: string, now: number): Promise<void> {
  await db
    .insertInto('barred_names')
    .values({ hash, created_at: now })
    .onConflict((conflict) => conflict.column('hash').doUpdateSet({ created_at: now }))
    .execute();
  const newest = db
    .selectFrom('barred_names')
    .select('hash')
    .orderBy('created_at', 'desc')
    .limit(LIMITS.barredNames);
  await db.deleteFrom('barred_names').where('hash', 'not in', newest).execute();
}

/** This node's copy of what the admin has decided, for checks that cannot wait for the database. */
export class ModerationCache {
  /** Rises with each thing that the admin does. */
  revision = 0;
  restrictions = new Map<string, Restriction | null>();
  /** For each room that the admin has closed, whether its last match must be hidden too. */
  closures = new Map<string, boolean>();
  private barred = new Set<string>();

  async refresh(db: Db): Promise<void> {
    // Read first: a change that comes during the other reads then brings another refresh.
    const { revision = 0 } = (await db.selectFrom('admin_state').select('revision').executeTakeFirst()) ?? {};
    if (revision === this.revision) return;
    const players = await db
      .selectFrom('players')
      .select(['id', 'standing'])
      .where('standing', 'is not', null)
      .execute();
    const closures = await db.selectFrom('room_closures').selectAll().execute();
    const barred = await db.selectFrom('barred_names').select('hash').execute();
    this.restrictions = new Map(players.map(({ id, standing }) => [id, standing]));
    this.closures = new Map(closures.map(({ room_id, unseen }) => [room_id, unseen === 1]));
    this.barred = new Set(barred.map(({ hash }) => hash));
    this.revision = revision;
  }

  isHidden(name: string): boolean {
    return this.barred.size > 0 && this.barred.has(barredHash(name));
  }

  /** Whether the admin took this name from this player, by renaming them. */
  wasTaken(name: string, playerId: string | null | undefined): boolean {
    return this.barred.size > 0 && !!playerId && this.barred.has(barredHash(name, playerId));
  }

  /** For every name that a visitor gives. */
  checkName(name: string, playerId?: string): Reply {
    return this.isHidden(name) || this.wasTaken(name, playerId) ? refuse('name_not_allowed') : { ok: true };
  }
}
