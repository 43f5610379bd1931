import { RulesError } from '@fairground/engine';
import {
  describeIssues,
  refuse,
  statusOf,
  type ErrorCode,
  type Refusal,
  type Reply,
} from '@fairground/protocol';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { StorageError } from '../storage-error.ts';

/** The `Retry-After` of a refusal that knows no better. */
export const RETRY_SECONDS = 2;

/** Thrown by a route to answer with a coded error. */
export class HttpRefusal extends Error {
  readonly refusal: Refusal;

  constructor(cause: ErrorCode | Refusal, message?: string) {
    super(typeof cause === 'string' ? cause : cause.error.code);
    this.refusal = typeof cause === 'string' ? refuse(cause, message) : cause;
  }
}

/** Makes a refusal the route's answer. */
export function orRefuse<Fields extends object>(reply: Reply<Fields>): Fields {
  if (!reply.ok) throw new HttpRefusal(reply);
  return reply;
}

const BODY_ERRORS: Record<string, string> = {
  FST_ERR_CTP_EMPTY_JSON_BODY: 'The body is empty.',
  FST_ERR_CTP_INVALID_JSON_BODY: 'The body is not JSON.',
};

export function toRefusal(error: FastifyError): Refusal {
  if (error instanceof HttpRefusal) return error.refusal;
  if (error instanceof StorageError) return refuse('storage_unavailable');
  if (error instanceof RulesError) return refuse('game_failed', `The game's rules failed. ${error.message}`);
  if (error.validation) {
    const issues = error.validation.map(({ instancePath, message = '' }) => ({
      path: instancePath.split('/').filter(Boolean),
      message,
    }));
    return refuse('invalid_request', describeIssues(issues));
  }
  if (error.code in BODY_ERRORS) return refuse('invalid_request', BODY_ERRORS[error.code]);
  if (error.statusCode === 413) return refuse('too_large');
  if (error.statusCode === 415) return refuse('unsupported_media_type');
  // Fastify's own messages can quote the address, which may hold an unlisted room's id.
  return refuse((error.statusCode ?? 500) < 500 ? 'invalid_request' : 'internal_error');
}

export function sendError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const refusal = toRefusal(error);
  const status = statusOf(refusal.error);
  const { code } = refusal.error;
  if ((status === 503 || code === 'rate_limited') && !reply.hasHeader('retry-after'))
    reply.header('retry-after', RETRY_SECONDS);
  if (status >= 500 && code !== 'server_full')
    request.log.error({ err: error, route: request.routeOptions.url }, 'A request failed');
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  void reply.code(status).send({ error: refusal.error });
}
