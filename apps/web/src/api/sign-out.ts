// A sign-out is made in the browser first, and so holds offline. It reaches the player's other tabs, those that are
// reopened later too, and the server when it can.
import { hashText } from '@fairground/protocol';
import { isTemporary, rememberedStore } from '@fairground/view';
import { z } from 'zod';
import { arcadeApi } from './arcade-api.ts';
import { earlierLogins, forgetSessions, identity } from './identity.ts';
import { serverIsBack } from './retry.ts';

const MAX_REMEMBERED = 100;

/** Both hold hashes only, which tell the next person nothing. */
const signOuts = rememberedStore('sign-outs', z.array(z.object({ player: z.string(), at: z.number() })), []);
const tokensToEnd = rememberedStore('tokens-to-end', z.array(z.string()), []);

/** The time to give a new session. It is after every sign-out, even if the clock has been put back. */
export function sessionStart(): number {
  return Math.max(Date.now(), ...signOuts.get().map(({ at }) => at + 1));
}

async function sendSignOuts(): Promise<void> {
  for (const tokenHash of tokensToEnd.get()) {
    const reply = await arcadeApi().request('POST', 'sessions/end', z.object({}), { tokenHash });
    if (!reply.ok) return void (isTemporary(reply.error) && serverIsBack().then(sendSignOuts));
    tokensToEnd.set(tokensToEnd.get().filter((hash) => hash !== tokenHash));
  }
}

export function endTokens(tokens: string[]): void {
  if (tokens.length === 0) return;
  tokensToEnd.set([...new Set([...tokensToEnd.get(), ...tokens.map(hashText)])].slice(-MAX_REMEMBERED));
  void sendSignOuts();
}

function applySignOuts(): void {
  const times = new Map(signOuts.get().map(({ player, at }) => [player, at]));
  if (times.size === 0) return;
  const ended = forgetSessions(({ player, since }) => since <= (times.get(hashText(player.id)) ?? -1));
  endTokens(ended.map(({ token }) => token));
}

export function followSignOuts(): void {
  signOuts.subscribe(applySignOuts);
  applySignOuts();
  void sendSignOuts();
}

export function signOut(): void {
  const own = identity.get();
  if (!own) return;
  const entry = { player: hashText(own.player.id), at: Math.max(sessionStart(), own.since) };
  earlierLogins.set([]);
  signOuts.set([...signOuts.get(), entry].slice(-MAX_REMEMBERED));
}
