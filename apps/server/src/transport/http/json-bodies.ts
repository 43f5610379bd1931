import { findExcess, LIMITS } from '@fairground/protocol';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import type { App } from '../../common/http/route.ts';

/** Call it after `queueRoutes`. A body stays text while its request waits, and is parsed in its turn. */
export function parseJsonBodies(app: App): void {
  const parse = app.getDefaultJsonParser('remove', 'remove');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'string' }, (_request, text, done) =>
    done(null, text),
  );
  // Many clients name the type on every request, and Fastify would refuse an empty body that claims to be JSON.
  app.addHook('onRequest', ({ headers }, _reply, done) => {
    if (!headers['transfer-encoding'] && !Number(headers['content-length'])) delete headers['content-type'];
    done();
  });
  app.addHook('preValidation', (request, _reply, done) => {
    if (typeof request.body !== 'string') return done();
    const excess = findExcess(request.body, LIMITS.bodyValues);
    if (excess) return done(new HttpRefusal('invalid_request', `The body ${excess}.`));
    void parse(request, request.body, (error, body: unknown) => {
      request.body = body;
      done(error ?? undefined);
    });
  });
}
