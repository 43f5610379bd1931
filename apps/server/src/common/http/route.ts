import { errorResponseSchema, type Player } from '@fairground/protocol';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyReply,
  FastifySchema,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Readable } from 'node:stream';
import { z } from 'zod';
import { BAD_CURSOR, parseCursor } from './cursor.ts';
import { HttpRefusal } from './http-errors.ts';

declare module 'fastify' {
  interface FastifySchema {
    /** A limit of the route's own, on each address. */
    perMinute?: number;
    /** How many of its requests run at once. A route whose requests share their work may raise it. */
    atOnce?: number;
    /** Who may call it, where that is not every visitor who has been let in. See `SIGNS_IN` and `FOR_ORGANISERS`. */
    access?: 'signsIn' | 'organisers';
  }

  interface FastifyRequest {
    /** Read it with `organiserOf`. */
    organiser?: Player | null;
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

/** Spread into the schema of a route that works without a login at a members-only arcade, since signing in or out needs it. */
export const SIGNS_IN = { access: 'signsIn' } as const;

/** Spread into the schema of a route that takes the admin token or an organiser's, and no other. */
export const FOR_ORGANISERS: Pick<FastifySchema, 'access' | 'security'> = {
  access: 'organisers',
  security: [{ token: [] }, { adminToken: [] }],
};

/** Spread into the schema of a route that takes the admin token, and no other. */
export const FOR_ADMIN = { tags: ['admin'] };

export const NOTHING = z.object({});
export type Nothing = z.infer<typeof NOTHING>;

/** Spread into the schema of a route whose requests share one read. */
export const SHARES_READS = { atOnce: 64 };

/** Spread into the schema of a route that checks a password. It has fair queues of its own, so all its requests may wait in those. */
export const WAITS_ITSELF = { atOnce: Infinity };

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

/** For a body that is JSON already, and so is not checked against the route's schema again. */
export async function sendJson(reply: FastifyReply, json: string | Buffer | Readable): Promise<void> {
  await reply.type('application/json; charset=utf-8').send(json);
}

export function cursorOrRefuse<Place>(
  cursor: string | undefined,
  schema: z.ZodType<Place>,
): Place | undefined {
  const place = cursor ? parseCursor(cursor, schema) : undefined;
  if (cursor && !place) throw new HttpRefusal('invalid_request', BAD_CURSOR);
  return place;
}
