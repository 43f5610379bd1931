// A token is one session. It is random, and only its hash is kept.
import { hashText, LIMITS, randomId, type Session } from '@fairground/protocol';
import Bowser from 'bowser';
import type { EventBus } from '../../common/event-bus.ts';
import type { Db } from '../../db/tables.ts';

const TOKEN_LENGTH = 52;
const SESSION_ID_LENGTH = 16;
const USER_AGENT_LENGTH = 300;

export interface SessionOptions {
  userAgent?: string;
  /** For a shared computer: the token ends by itself. */
  temporary?: boolean;
}

/** Only names that Bowser knows are kept, and never the header's own text. */
function deviceOf(userAgent: string | undefined): string | null {
  if (!userAgent) return null;
  const { browser, os } = Bowser.parse(userAgent.slice(0, USER_AGENT_LENGTH));
  const known = Object.values(Bowser.BROWSER_MAP).find((name) => name === browser.name);
  return [known, os.name].filter(Boolean).join(' on ') || null;
}

/** Call it in a transaction. */
export async function issueToken(
  db: Db,
  playerId: string,
  now: number,
  { userAgent, temporary }: SessionOptions = {},
): Promise<string> {
  const token = randomId(TOKEN_LENGTH);
  // Old tokens are deleted first, so that the new one stays even if the others have later dates. Temporary ones go before the rest.
  const kept = db
    .selectFrom('tokens')
    .select('hash')
    .where('player_id', '=', playerId)
    .orderBy((eb) => eb('expires_at', 'is', null), 'desc')
    .orderBy('created_at', 'desc')
    .limit(LIMITS.tokensPerPlayer - 1);
  await db.deleteFrom('tokens').where('player_id', '=', playerId).where('hash', 'not in', kept).execute();
  await db
    .insertInto('tokens')
    .values({
      hash: hashText(token),
      player_id: playerId,
      created_at: now,
      device: deviceOf(userAgent),
      expires_at: temporary ? now + LIMITS.temporarySessionMs : null,
    })
    .execute();
  return token;
}

function sessionIdOf(tokenHash: string): string {
  return tokenHash.slice(0, SESSION_ID_LENGTH);
}

/** The newest first. */
export async function readSessions(
  db: Db,
  playerId: string,
  ownToken: string,
  now: number,
): Promise<(Session & { hash: string })[]> {
  const rows = await db
    .selectFrom('tokens')
    .selectAll()
    .where('player_id', '=', playerId)
    .orderBy('created_at', 'desc')
    .execute();
  const own = hashText(ownToken);
  return rows
    .filter(({ expires_at }) => (expires_at ?? Infinity) > now)
    .map(({ hash, device, created_at, expires_at }) => ({
      hash,
      id: sessionIdOf(hash),
      device,
      createdAt: new Date(created_at).toISOString(),
      expiresAt: expires_at === null ? null : new Date(expires_at).toISOString(),
      current: hash === own,
    }));
}

/** Ends the players' sessions and transfer codes. Pass what it returns to `announceSignOuts`, once that is committed. */
export async function endSessions(db: Db, playerIds: string[], exceptToken: string = ''): Promise<string[]> {
  if (playerIds.length === 0) return [];
  await db.deleteFrom('transfers').where('player_id', 'in', playerIds).execute();
  const ended = await db
    .deleteFrom('tokens')
    .where('player_id', 'in', playerIds)
    .where('hash', '!=', hashText(exceptToken))
    .returning('hash')
    .execute();
  return ended.map(({ hash }) => hash);
}

/** Closes the connections of these tokens, on every node. */
export function announceSignOuts(events: EventBus, tokenHashes: string[]): void {
  if (tokenHashes.length > 0) events.publish('signedOut', { tokenHashes });
}
