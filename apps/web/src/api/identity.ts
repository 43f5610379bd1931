// Who a tab is. The rule: a tab is whoever last signed in on it. A new tab is whoever last signed in on this browser,
// or nobody if they chose not to stay signed in.
import type { Api } from '@fairground/client';
import { identitySchema, type Player } from '@fairground/protocol';
import { rememberedStore, useStore } from '@fairground/view';
import { z } from 'zod';
import { arcadeApi } from './arcade-api.ts';

const MAX_EARLIER_GUESTS = 100;

const sessionSchema = identitySchema.extend({
  hasLogin: z.boolean().default(false),
  /** When it began, by this browser's clock. */
  since: z.number().default(0),
});
export type TabSession = z.infer<typeof sessionSchema>;

/** The player that a new tab starts as. */
export const defaultPlayer = rememberedStore('regular', sessionSchema.nullable(), null);

/** This tab's player. */
export const identity = rememberedStore('player', sessionSchema.nullable(), defaultPlayer.get(), 'tab');
// Pinned to the tab at once, so that a refresh keeps it whatever other tabs do.
if (identity.get()) identity.set(identity.get());

/** Guests who have made way for somebody else in this browser, newest first. They have no other way back. */
export const earlierGuests = rememberedStore('earlier-guests', z.array(sessionSchema), []);

/** The names of those with a login who have made way in this tab. They come back with their password. */
export const earlierLogins = rememberedStore('earlier-logins', z.array(z.string()), [], 'tab');

/** Set in a tab that was opened with a projector's link. Such a tab has no player. */
export const screenKey = rememberedStore('screen-key', z.string(), '', 'tab');

// Another tab has renamed the player, or given them a login.
defaultPlayer.subscribe(() => {
  const [shared, own] = [defaultPlayer.get(), identity.get()];
  if (!shared || shared.token !== own?.token) return;
  if (shared.player.name !== own.player.name || shared.hasLogin !== own.hasLogin) identity.set(shared);
});

export function usePlayer(): Player | undefined {
  return useStore(identity)?.player;
}

export function tabToken(): string | undefined {
  return identity.get()?.token ?? (screenKey.get() || undefined);
}

/** The HTTP routes, called as this tab's player. */
export function api(): Api {
  return arcadeApi(tabToken());
}

function withoutPlayer(sessions: TabSession[], id: string): TabSession[] {
  return sessions.filter(({ player }) => player.id !== id);
}

/** Makes this tab another player. Other tabs keep theirs. */
export function switchTo(next: TabSession, stays: boolean = true): void {
  const [own, shared] = [identity.get(), defaultPlayer.get()];
  let guests = earlierGuests.get();
  for (const leaving of [shared, own])
    if (leaving && !leaving.hasLogin) guests = [leaving, ...withoutPlayer(guests, leaving.player.id)];
  earlierGuests.set(withoutPlayer(guests, next.player.id).slice(0, MAX_EARLIER_GUESTS));
  if (own?.hasLogin) earlierLogins.set([...new Set([...earlierLogins.get(), own.player.name])]);
  screenKey.set('');
  identity.set(next);
  defaultPlayer.set(stays ? next : null);
}

/** Records what the server has said of this tab's player. */
export function updateSession(change: Partial<Pick<TabSession, 'player' | 'hasLogin'>>): void {
  const own = identity.get();
  if (!own) return;
  const next = { ...own, ...change };
  if (next.player.name === own.player.name && next.hasLogin === own.hasLogin) return;
  if (next.hasLogin) earlierGuests.set(withoutPlayer(earlierGuests.get(), own.player.id));
  identity.set(next);
  if (defaultPlayer.get()?.token === own.token) defaultPlayer.set(next);
}

/** Forgets the sessions that match, wherever this tab can reach them, and gives them. */
export function forgetSessions(matches: (session: TabSession) => boolean): TabSession[] {
  const guests = earlierGuests.get();
  const forgotten = guests.filter(matches);
  if (forgotten.length > 0) earlierGuests.set(guests.filter((guest) => !matches(guest)));
  for (const store of [defaultPlayer, identity]) {
    const session = store.get();
    if (!session || !matches(session)) continue;
    forgotten.push(session);
    store.set(null);
  }
  return forgotten;
}

/** Moves a projector's key out of the address bar, where the room would see it. Says whether there was one. */
export function takeScreenKeyFromAddress(): boolean {
  const key = new URLSearchParams(location.hash.slice(1)).get('screen');
  if (!key) return false;
  screenKey.set(key);
  identity.set(null);
  history.replaceState(history.state, '', location.pathname + location.search);
  return true;
}
