import { errorResponseSchema } from '@fairground/protocol';
import type {
  FastifyBaseLogger,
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
  interface FastifySchema {
    /** A limit of the route's own, on each address. */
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

const ERROR_RESPONSES = { '4xx': errorResponseSchema, '5xx': errorResponseSchema };

export interface RouteOptions<Input, Responses> {
  schema: Input & { summary: string; response: Responses & typeof ERROR_RESPONSES };
}

/** The options of a route that answers 200. `input` is the rest of its schema: `params`, `querystring`, `body` and so on. */
export function answers<Answer, Input>(
  summary: string,
  answer: Answer,
  input: Input,
): RouteOptions<Input, { 200: Answer }> {
  return { schema: { ...input, summary, response: { 200: answer, ...ERROR_RESPONSES } } };
}

/** Likewise, for a route that answers 201. */
export function creates<Answer, Input>(
  summary: string,
  answer: Answer,
  input: Input,
): RouteOptions<Input, { 201: Answer }> {
  return { schema: { ...input, summary, response: { 201: answer, ...ERROR_RESPONSES } } };
}

export function cursorOrRefuse<Place>(
  cursor: string | undefined,
  schema: z.ZodType<Place>,
): Place | undefined {
  const place = cursor ? parseCursor(cursor, schema) : undefined;
  if (cursor && !place) throw new HttpRefusal('invalid_request', BAD_CURSOR);
  return place;
}
