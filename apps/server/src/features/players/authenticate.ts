import { SCREEN_KEY_PREFIX, type Player } from '@fairground/protocol';
import type { FastifyRequest } from 'fastify';
import { HttpRefusal, orRefuse } from '../../common/http/http-errors.ts';
import type { Authenticated, Players } from './players.ts';

export function playerTokenOf(request: FastifyRequest): string | undefined {
  return /^bearer\s+(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

export async function authenticate(
  request: FastifyRequest,
  players: Players,
): Promise<Authenticated & { token: string }> {
  const token = playerTokenOf(request);
  if (!token) throw new HttpRefusal('token_required');
  return { ...orRefuse(await players.authenticate(token)), token };
}

/** For a route that anybody may call, and that shows some players more. A projector is no player. */
export async function optionalPlayer(
  request: FastifyRequest,
  { players }: { players: Players },
): Promise<Player | undefined> {
  const token = playerTokenOf(request);
  return token && !token.startsWith(SCREEN_KEY_PREFIX)
    ? (await authenticate(request, players)).player
    : undefined;
}

/** For what a bot may not do: it would outlast its owner's key. */
export async function authenticatePerson(
  request: FastifyRequest,
  players: Players,
): ReturnType<typeof authenticate> {
  const known = await authenticate(request, players);
  if (known.player.bot) throw new HttpRefusal('people_only', 'A bot cannot do that.');
  return known;
}

/** Who calls a route `FOR_ORGANISERS`: an organiser, or with null, the admin. */
export function organiserOf({ organiser }: FastifyRequest): Player | null {
  if (organiser === undefined) throw new Error('The route is not FOR_ORGANISERS');
  return organiser;
}
