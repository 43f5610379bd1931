import type { Services } from '../services.ts';
import { HttpRefusal } from './errors.ts';
import type { App } from './route.ts';

/** Lets any page read this answer, so that the Server dialog of another arcade can tell what is here. */
export const OPEN_TO_PAGES = {
  'access-control-allow-origin': '*',
  'cross-origin-resource-policy': 'cross-origin',
};

/** Puts every route of this scope behind the join code, if there is one. The admin's routes, and the leaderboards, take the admin's token in its place. */
export function requireJoinCode(scope: App, { door, adminToken }: Services): void {
  // Later than onRequest, so that the rate limits count a wrong code too.
  scope.addHook('preParsing', ({ ip, headers, routeOptions }, reply, _body, done) => {
    if (routeOptions.schema?.tags?.includes('admin')) return done();
    const entry = door.checkHeader(ip, headers['x-join-code']);
    // On other routes, players who lack the code would use up the admin's tries with their own tokens.
    const isForAdminPage = routeOptions.url?.includes('/leaderboards/') && !headers['x-join-code'];
    if (entry.ok || (isForAdminPage && adminToken.check(ip, headers.authorization).ok)) return done();
    reply.headers(OPEN_TO_PAGES);
    done(new HttpRefusal(entry));
  });
}
