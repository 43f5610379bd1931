import { LIMITS } from '@fairground/protocol';
import { finished } from 'node:stream';
import type { App } from '../../common/http/route.ts';

/**
 * Reads a refused request to its end before answering it. If the connection closed while the client was still sending,
 * the client would see a network error in place of the cause.
 */
export function discardRefusedBodies(app: App): void {
  app.addHook('onError', ({ raw, headers }, _reply, _error, done) => {
    if (raw.complete || !(Number(headers['content-length']) <= LIMITS.discardedBodyBytes)) return done();
    finished(raw.resume(), () => done());
  });
}
