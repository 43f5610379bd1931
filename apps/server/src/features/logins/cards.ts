// Logins that the arcade makes up, to be handed out on cards.
import type { Card } from '@fairground/protocol';
import { randomInt } from 'node:crypto';
import { insertRows, upsertRows } from '../../db/in-chunks.ts';
import type { Db } from '../../db/tables.ts';
import { newPlayerRow } from '../players/players.ts';
import { revokeKey } from '../bots/bot-keys.ts';
import { endSessions } from '../players/tokens.ts';
import { generatePassword, pick, type PasswordHasher } from './passwords.ts';
import { ADJECTIVES, ANIMALS } from './words.ts';

export interface HashedPassword {
  password: string;
  hash: string;
}

/** It is slow, so call it before the transaction. `whose` is as for a `FairQueue`. */
export function generatePasswords(
  hasher: PasswordHasher,
  count: number,
  whose: string,
): Promise<HashedPassword[]> {
  return Promise.all(
    Array.from({ length: count }, generatePassword).map(async (password) => ({
      password,
      hash: await hasher.hash(password, ['cards', whose]),
    })),
  );
}

function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

interface Names {
  name: string;
  username: string;
}

/** Names such as `Brave Otter`, with usernames such as `braveotter27` that are free. Neither says who the person is. */
export async function generateNames(db: Db, count: number): Promise<Names[]> {
  const found = new Map<string, Names>();
  for (let round = 0; found.size < count; round++) {
    const tries = Array.from({ length: count - found.size }, () => {
      const words = [pick(ADJECTIVES), pick(ANIMALS)];
      // More digits are used only once the short usernames run out.
      const number = randomInt(10, 100 * 10 ** Math.min(Math.floor(round / 10), 6));
      return { name: words.map(capitalised).join(' '), username: `${words.join('')}${number}` };
    });
    const usernames = tries.map(({ username }) => username);
    const rows = await db
      .selectFrom('logins')
      .select('username')
      .where('username', 'in', usernames)
      .execute();
    const taken = new Set(rows.map(({ username }) => username));
    for (const names of tries) if (!taken.has(names.username)) found.set(names.name, names);
  }
  return [...found.values()];
}

/** Makes a new player for each password, in order. Call it in an audited transaction, since those take turns. */
export async function createLogins(db: Db, passwords: HashedPassword[], now: number): Promise<Card[]> {
  const made = (await generateNames(db, passwords.length)).flatMap(({ name, username }, index) => {
    const secret = passwords[index];
    return secret ? { player: newPlayerRow(name, now), username, ...secret } : [];
  });
  await insertRows(
    db,
    'players',
    made.map(({ player }) => player),
  );
  await insertRows(
    db,
    'logins',
    made.map(({ player, username, hash }) => ({
      player_id: player.id,
      username,
      password_hash: hash,
      organiser: 0,
    })),
  );
  return made.map(({ player, username, password }) => ({
    playerId: player.id,
    name: player.name,
    username,
    password,
  }));
}

/** The players' sessions and bot keys end, so pass what it returns to `announceSignOuts` once the transaction is committed. */
export async function replacePasswords(
  db: Db,
  logins: { playerId: string; username: string; hash: string }[],
): Promise<string[]> {
  const rows = logins.map(({ playerId, username, hash }) => ({
    player_id: playerId,
    username,
    password_hash: hash,
    organiser: 0,
    signed_in_at: null,
  }));
  await upsertRows(db, 'logins', rows, {
    key: ['player_id'],
    update: ['username', 'password_hash', 'signed_in_at'],
  });
  const ended = await endSessions(
    db,
    logins.map(({ playerId }) => playerId),
  );
  // Whoever had the old card may have made the key.
  for (const { playerId } of logins) ended.push(...(await revokeKey(db, playerId)));
  return ended;
}
