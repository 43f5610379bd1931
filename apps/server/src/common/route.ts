import type {
  FastifyBaseLogger,
  FastifyContextConfig,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { z } from 'zod';
import { BAD_CURSOR, parseCursor } from './cursor.ts';
import { HttpRefusal } from './http-errors.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    perMinute?: number;
  }
}

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

/** Spread into the schema of a route that calls `authenticate`. */
export const NEEDS_TOKEN = { security: [{ token: [] }] };

/** A route's `config`, for a limit of its own on each address. */
export function perMinute(max: number): FastifyContextConfig {
  return { perMinute: max };
}

export function cursorOrRefuse<Place>(
  cursor: string | undefined,
  schema: z.ZodType<Place>,
): Place | undefined {
  const place = cursor ? parseCursor(cursor, schema) : undefined;
  if (cursor && !place) throw new HttpRefusal('invalid_request', BAD_CURSOR);
  return place;
}
