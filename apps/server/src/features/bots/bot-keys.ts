// A bot key lets a person run their own bots, and nothing else. Only its hash is kept.
import { BOT_KEY_PREFIX, hashText, randomId, refuse, type Reply } from '@fairground/protocol';
import type { Db } from '../../db/tables.ts';
import { endSessions } from '../players/tokens.ts';

const KEY_LENGTH = 32;

export interface KeyOwner {
  ownerId: string;
  isMember: boolean;
}

export async function findKeyOwner(db: Db, key: string): Promise<Reply<KeyOwner>> {
  const row = await db
    .selectFrom('bot_keys')
    .innerJoin('players', 'players.id', 'bot_keys.player_id')
    .leftJoin('logins', 'logins.player_id', 'players.id')
    .select(['players.id', 'players.standing', 'logins.organiser'])
    .where('hash', '=', hashText(key))
    .executeTakeFirst();
  if (row?.standing === 'banned') return refuse('banned');
  if (row?.standing !== null) return refuse('invalid_bot_key');
  return { ok: true, ownerId: row.id, isMember: row.organiser !== null };
}

export async function ownedBotIds(db: Db, ownerId: string): Promise<string[]> {
  const bots = await db.selectFrom('players').select('id').where('owner_id', '=', ownerId).execute();
  return bots.map(({ id }) => id);
}

/** Ends the key, and every session that it has started. Returns their hashes, for `announceSignOuts`. */
export async function revokeKey(db: Db, ownerId: string): Promise<string[]> {
  const keys = await db.deleteFrom('bot_keys').where('player_id', '=', ownerId).returning('hash').execute();
  return [...keys.map(({ hash }) => hash), ...(await endSessions(db, await ownedBotIds(db, ownerId)))];
}

/** Call it in a transaction. It replaces any key that the person had. */
export async function createKey(
  db: Db,
  ownerId: string,
  now: number,
): Promise<{ key: string; ended: string[] }> {
  const ended = await revokeKey(db, ownerId);
  const key = BOT_KEY_PREFIX + randomId(KEY_LENGTH);
  const fields = { hash: hashText(key), created_at: now };
  await db
    .insertInto('bot_keys')
    .values({ player_id: ownerId, ...fields })
    .onConflict((conflict) => conflict.column('player_id').doUpdateSet(fields))
    .execute();
  return { key, ended };
}
