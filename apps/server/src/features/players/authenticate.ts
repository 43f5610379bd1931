import type { Player } from '@fairground/protocol';
import type { FastifyRequest } from 'fastify';
import { HttpRefusal, orRefuse } from '../../common/http-errors.ts';
import type { Players } from './players.ts';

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
