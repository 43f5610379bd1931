// The ways in which a tab gets a player, and keeps it as the server has it.
import {
  foldText,
  nameSchema,
  parseOrRefuse,
  refuseLocally,
  type Identity,
  type Player,
  type Reply,
} from '@fairground/protocol';
import { toast } from '@fairground/view';
import { arcadeApi, lastRefusal } from './arcade-api.ts';
import {
  api,
  earlierGuests,
  earlierLogins,
  forgetSessions,
  identity,
  switchTo,
  updateSession,
  type TabSession,
} from './identity.ts';
import { endTokens, sessionStart } from './sign-out.ts';

/** Makes this tab the player of a new token. Without `hasLogin`, the server is asked. */
export async function become(
  { player, token }: Identity,
  { stays, hasLogin }: { stays: boolean; hasLogin?: boolean },
): Promise<void> {
  const asked = hasLogin === undefined ? await arcadeApi(token).login() : undefined;
  const before = identity.get();
  const isMember = hasLogin ?? (asked?.ok === true && asked.value.login !== null);
  switchTo({ player, token, hasLogin: isMember, since: sessionStart() }, stays);
  if (before?.player.id === player.id && before.token !== token) endTokens([before.token]);
}

/** Makes a new player, whom no tab is yet. */
async function createGuest(name: string): Promise<Reply<{ value: TabSession }>> {
  const checked = parseOrRefuse(nameSchema, name, 'invalid_request');
  const reply = checked.ok ? await arcadeApi().createPlayer(checked.value) : checked;
  return reply.ok ? { ok: true, value: { ...reply.value, hasLogin: false, since: sessionStart() } } : reply;
}

/** This tab's player or an earlier guest, if one has that name, or else a new guest. */
export async function findOrCreatePlayer(name: string): Promise<Reply<{ value: TabSession }>> {
  const isNamed = (other: string): boolean => foldText(other) === foldText(name);
  const value = [identity.get() ?? [], earlierGuests.get()].flat().find(({ player }) => isNamed(player.name));
  if (value) return { ok: true, value };
  if (earlierLogins.get().some(isNamed))
    return refuseLocally(
      'login_required',
      'That player has a login. Sign in from the top of the page, or choose another name.',
    );
  return createGuest(name);
}

/** For a session that `findOrCreatePlayer` gave. One who chose not to stay signed in still does not. */
export function playAs(session: TabSession): void {
  if (session.token !== identity.get()?.token) switchTo(session);
}

/** Makes this tab the guest of that name. */
export async function signUp(name: string): Promise<Reply> {
  const reply = await findOrCreatePlayer(name);
  if (reply.ok) playAs(reply.value);
  return reply;
}

export async function signIn(username: string, password: string, stays: boolean): Promise<Reply> {
  const reply = await arcadeApi().signIn(username, password, !stays);
  if (reply.ok) await become(reply.value, { stays, hasLogin: true });
  return reply;
}

export async function claimTransfer(code: string): Promise<Reply> {
  const reply = await arcadeApi().claimTransfer(code);
  if (reply.ok) await become(reply.value, { stays: true });
  return reply;
}

export function notePlayer(player: Player): void {
  if (identity.get()?.player.id === player.id) updateSession({ player });
}

/** Picks up a rename or a login that was made on another device. */
export async function refreshPlayer(): Promise<void> {
  const token = identity.get()?.token;
  if (!token) return;
  const [me, own] = await Promise.all([api().me(), api().login()]);
  if (me.ok && own.ok && token === identity.get()?.token)
    updateSession({ player: me.value.player, hasLogin: own.value.login !== null });
}

export async function rename(name: string): Promise<Reply> {
  const checked = parseOrRefuse(nameSchema, name, 'invalid_request');
  const reply = checked.ok ? await api().rename(checked.value) : checked;
  if (reply.ok) notePlayer(reply.value.player);
  return reply;
}

export function forgetEndedSessions(): void {
  lastRefusal.subscribe(() => {
    const refusal = lastRefusal.get();
    if (refusal?.error.code !== 'invalid_token') return;
    const own = identity.get();
    forgetSessions(({ token }) => token === refusal.token);
    if (!own || identity.get()) return;
    toast(
      own.hasLogin
        ? 'Your session has ended. Sign in again.'
        : 'This arcade no longer knows your player. Enter a name to play again.',
    );
  });
}
