import { Api } from '@fairground/client';
import type { ErrorBody } from '@fairground/protocol';
import { z } from 'zod';
import { ARCADE_URL } from './address.ts';
import { createStore, rememberedStore } from './store.ts';

/** Empty unless the arcade is private. */
export const joinCode = rememberedStore('join-code', z.string(), '');

/** True while the arcade wants a join code that this browser does not have. */
export const lockedOut = createStore(false);

export function wantsJoinCode(error: ErrorBody | undefined): boolean {
  return error?.code === 'join_code_required' || error?.code === 'invalid_join_code';
}

/** The HTTP routes of this arcade. A plain link or `<img>` to one would lack the join code. */
export function arcadeApi(token?: string): Api {
  return new Api(ARCADE_URL, token, joinCode.get());
}

/** A link for others. The code goes in the fragment, which a browser sends to no server. */
export function withJoinCode(link: URL): string {
  const code = joinCode.get();
  if (!code) return link.href;
  // A chat would take a last full stop for the end of the sentence.
  const field = new URLSearchParams({ code }).toString().replace(/\.$/, '%2E');
  return `${link.href}${link.hash ? '&' : '#'}${field}`;
}

/** Moves the code of such a link out of the address bar, where a projector would show it. */
export function takeJoinCodeFromAddress(): void {
  const code = new URLSearchParams(location.hash.slice(1)).get('code');
  if (!code) return;
  joinCode.set(code);
  history.replaceState(history.state, '', location.href.replace(/[#&]code=[^&#]*$/, ''));
}
