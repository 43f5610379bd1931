import type { ErrorBody } from '@fairground/protocol';
import { createStore, rememberedStore } from '@fairground/view';
import { z } from 'zod';

/** Empty unless the arcade is private. */
export const joinCode = rememberedStore('join-code', z.string(), '');

/** The code in the last link that was opened. It replaces a stored code only once the arcade has accepted it. */
export const offeredCode = createStore('');

/** Set while the arcade wants a join code, to the one that it refused. That is empty if none was sent. */
export const refusedCode = createStore<string | undefined>(undefined);

export function wantsJoinCode(error: ErrorBody | undefined): boolean {
  return error?.code === 'join_code_required' || error?.code === 'invalid_join_code';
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
  if (joinCode.get()) offeredCode.set(code);
  else joinCode.set(code);
  history.replaceState(history.state, '', location.href.replace(/[#&]code=[^&#]*$/, ''));
}
