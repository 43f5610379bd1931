import type { Player } from '@fairground/protocol';
import type {
  FastifyBaseLogger,
  FastifyContextConfig,
  FastifyInstance,
  FastifyRequest,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { z } from 'zod';
import { BAD_CURSOR, parseCursor } from './cursor.ts';
import type { Players } from '../features/players/players.ts';
import { HttpRefusal, orRefuse } from './http-errors.ts';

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

export function placeIn<Place>(cursor: string | undefined, schema: z.ZodType<Place>): Place | undefined {
  const place = cursor ? parseCursor(cursor, schema) : undefined;
  if (cursor && !place) throw new HttpRefusal('invalid_request', BAD_CURSOR);
  return place;
}

export function playerTokenOf(request: FastifyRequest): string | undefined {
  return /^bearer\s+(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

export async function authenticate(
  request: FastifyRequest,
  players: Players,
): Promise<{ player: Player; token: string }> {
  const token = playerTokenOf(request);
  if (!token) throw new HttpRefusal('token_required');
  return { player: orRefuse(await players.authenticate(token)).player, token };
}
