import { statusOf } from '@fairground/protocol';
import type { Services } from '../services.ts';
import type { App } from './route.ts';

/** Lets any page read this answer, so that the Server dialog of another arcade can tell what is here. */
export const OPEN_TO_PAGES = {
  'access-control-allow-origin': '*',
  'cross-origin-resource-policy': 'cross-origin',
};

/** Puts every route of this scope behind the join code, if there is one. */
export function requireJoinCode(scope: App, { door }: Services): void {
  scope.addHook('onRequest', async ({ ip, headers }, reply) => {
    const entry = door.checkHeader(ip, headers['x-join-code']);
    if (!entry.ok)
      await reply.code(statusOf(entry.error)).headers(OPEN_TO_PAGES).send({ error: entry.error });
  });
}
