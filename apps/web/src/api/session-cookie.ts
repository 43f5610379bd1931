// Safari deletes what scripts have stored after a week, so the player that a new tab starts as is kept in a cookie too.
import { sleep } from '@fairground/client/sleep';
import { cookieResponseSchema, renewalSchema } from '@fairground/protocol';
import { createStore, isTemporary, rememberedStore, RETRY_MS } from '@fairground/view';
import { z } from 'zod';
import { ARCADE_URL } from './address.ts';
import { arcadeApi } from './arcade-api.ts';
import { defaultPlayer, identity, screenKey } from './identity.ts';
import { refusedCode } from './join-code.ts';
import { become } from './sign-in.ts';

/** The name of the cookie without which the server renews nothing. */
const marker = rememberedStore('cookie-marker', z.string(), '');

/** Pages wait while this is set, or a visitor could make a new player and lose the one in the cookie. */
export const isRenewing = createStore(false);

function deleteMarker(name: string): void {
  if (name) document.cookie = `${name}=; Max-Age=0; Path=${ARCADE_URL.pathname}`;
}

async function writeCookie(): Promise<void> {
  const token = defaultPlayer.get()?.token;
  if (!token) return;
  const reply = await arcadeApi(token).request('PUT', 'players/me/cookie', cookieResponseSchema);
  if (!reply.ok) return;
  marker.set(reply.value.marker);
  if (defaultPlayer.get()?.token === token) return;
  deleteMarker(reply.value.marker);
  await writeCookie();
}

async function renew(): Promise<void> {
  const isWanted = (): boolean =>
    !identity.get() &&
    !defaultPlayer.get() &&
    !screenKey.get() &&
    document.cookie.includes('fairground-stay-');
  if (isRenewing.get() || !isWanted()) return;
  isRenewing.set(true);
  while (isWanted()) {
    const reply = await arcadeApi().request('POST', 'sessions/renew', renewalSchema);
    if (reply.ok) marker.set(reply.value.marker);
    if (reply.ok) await become(reply.value, { stays: true });
    if (reply.ok || !isTemporary(reply.error)) break;
    await sleep(RETRY_MS);
  }
  isRenewing.set(false);
}

/** Call it before anything can change the default player. */
export function followDefaultPlayer(): void {
  let token = defaultPlayer.get()?.token;
  defaultPlayer.subscribe(() => {
    const next = defaultPlayer.get()?.token;
    if (next === token) return;
    token = next;
    // Every tab hears of a change, and the one that made it sees to the cookie.
    if (next && next !== identity.get()?.token) return;
    deleteMarker(marker.get());
    void writeCookie();
  });
  const settle = (): void => void Promise.all([renew(), writeCookie()]);
  // The join code was lost with the rest, and both routes need it.
  refusedCode.subscribe(() => refusedCode.get() === undefined && settle());
  settle();
}
