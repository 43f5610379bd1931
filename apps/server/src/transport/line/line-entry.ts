import { BOT_KEY_PREFIX, hashText, refuse, type Reply } from '@fairground/protocol';
import { findKeyOwner } from '../../features/bots/bot-keys.ts';
import type { Credentials } from '../../features/settings/live-settings.ts';
import type { Services } from '../services.ts';

/** It is found anywhere in the line, so that a key which is typed in the wrong place never becomes a public name. */
const BOT_KEY = new RegExp(`#?\\s*(${BOT_KEY_PREFIX}\\w*)`, 'i');

export interface LineEntry {
  name: string;
  credentials: Credentials;
  /** Of the bot key, if one was given. */
  ownerId?: string;
  keyHash?: string;
}

/** Reads a client's first line: its name, then `#code` at a private arcade, and `#key` at a members-only one. */
export async function admitLine(
  line: string,
  address: string,
  { joinCodeGuard, arcade, database }: Services,
): Promise<Reply<{ entry: LineEntry }>> {
  const key = BOT_KEY.exec(line)?.[1]?.toLowerCase();
  const named = await joinCodeGuard.checkLine(address, key ? line.replace(BOT_KEY, '').trim() : line);
  if (!named.ok) return refuse('join_code_required', `${named.error.message} The first line is name#code.`);
  const owner = key === undefined ? undefined : await findKeyOwner(database.reader, key);
  if (owner?.ok === false) return owner;
  const credentials = { joinCode: named.joinCode, isMember: owner?.isMember ?? false };
  if (arcade.current.membersOnly && !credentials.isMember)
    return refuse(
      'login_required',
      'This arcade is for its members. End the first line with # and your bot key.',
    );
  return {
    ok: true,
    entry: { name: named.name, credentials, ownerId: owner?.ownerId, keyHash: key && hashText(key) },
  };
}
