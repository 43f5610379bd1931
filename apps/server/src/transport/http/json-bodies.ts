import { LIMITS } from '@fairground/protocol';
import { isDeeperThan } from '../../common/depth.ts';
import { HttpRefusal } from '../../common/http-errors.ts';
import type { App } from '../../common/route.ts';

const TOO_DEEP = `The body is nested more than ${LIMITS.fileDepth} levels deep.`;
const TOO_MANY = `The body holds more than ${LIMITS.bodyValues} values.`;

function countValues(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce((sum: number, inner) => sum + countValues(inner), 1);
}

function refusalOf(body: unknown): HttpRefusal | undefined {
  if (isDeeperThan(LIMITS.fileDepth, body)) return new HttpRefusal('invalid_request', TOO_DEEP);
  // A schema reports a fault for each value, which takes far longer than reading it.
  return countValues(body) > LIMITS.bodyValues ? new HttpRefusal('too_large', TOO_MANY) : undefined;
}

/** Call it after `queueRoutes`. A body stays text while its request waits, since parsed it can be twenty times as large. */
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
    void parse(request, request.body, (error, body: unknown) => {
      request.body = body;
      done(error ?? refusalOf(body));
    });
  });
}
