import type { Services } from '../services.ts';
import { HttpRefusal } from './errors.ts';
import type { App } from './route.ts';

/** Lets any page read this answer, so that the Server dialog of another arcade can tell what is here. */
export const OPEN_TO_PAGES = {
  'access-control-allow-origin': '*',
  'cross-origin-resource-policy': 'cross-origin',
};

/** Puts every route of this scope behind the join code, if there is one. The admin's token will do in its place, and the admin's routes check it themselves. */
export function requireJoinCode(scope: App, { door, adminToken }: Services): void {
  scope.addHook('onRequest', ({ ip, headers, routeOptions }, reply, done) => {
    if (routeOptions.schema?.tags?.includes('admin')) return done();
    const entry = door.checkHeader(ip, headers['x-join-code']);
    if (entry.ok || (!headers['x-join-code'] && adminToken.check(ip, headers.authorization).ok))
      return done();
    reply.headers(OPEN_TO_PAGES);
    done(new HttpRefusal(entry));
  });
}
