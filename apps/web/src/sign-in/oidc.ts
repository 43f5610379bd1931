import {
  oidcAttemptSchema,
  oidcSessionSchema,
  refuse,
  type OidcSession,
  type OidcStart,
  type Reply,
} from '@fairground/protocol';
import { rememberedStore } from '@fairground/view';
import { z } from 'zod';
import { api, updateSession } from '../api/identity.ts';
import { become } from '../api/sign-in.ts';

const pendingSchema = z.object({ attempt: z.string(), temporary: z.boolean(), link: z.boolean() });
/** It is this tab's alone, so nobody can finish a sign-in here that they started elsewhere. */
const pending = rememberedStore('oidc-attempt', pendingSchema.nullable(), null, 'tab');

/** Leaves for the identity provider. */
export async function startOidc(start: OidcStart): Promise<Reply> {
  const reply = await api().request('POST', 'sessions/oidc/start', oidcAttemptSchema, start);
  if (!reply.ok) return reply;
  pending.set({ attempt: reply.value.attempt, temporary: start.temporary, link: start.link });
  location.assign(reply.value.url);
  return reply;
}

export async function finishOidc(query: string): Promise<Reply<{ value: OidcSession }>> {
  const started = pending.get();
  if (!started)
    return refuse('oidc_failed', 'This sign-in is over, or was started in another tab. Start again.');
  pending.set(null);
  const { attempt, temporary, link } = started;
  const reply = await api().request('POST', 'sessions/oidc', oidcSessionSchema, { attempt, query });
  if (reply.ok && link) updateSession({ hasLogin: true });
  else if (reply.ok) await become(reply.value, { stays: !temporary, hasLogin: true });
  return reply;
}
