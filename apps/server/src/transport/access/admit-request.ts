// Who may call which route.
import { refuse, SCREEN_KEY_PREFIX, type Player, type Reply } from '@fairground/protocol';
import type { FastifyRequest, FastifySchema } from 'fastify';
import { playerTokenOf } from '../../features/players/authenticate.ts';
import type { Players } from '../../features/players/players.ts';
import type { LiveSettings } from '../../features/settings/live-settings.ts';
import type { AdminToken } from './admin-token.ts';
import type { JoinCodeGuard } from './join-code-guard.ts';
import type { Secret } from './secret.ts';

interface Dependencies {
  players: Players;
  arcade: LiveSettings;
  adminToken: AdminToken;
  joinCodeGuard: JoinCodeGuard;
}

/** `secret` is what the caller had to give, if anything. `organiser` is null for the admin. */
type Admission = Reply<{ secret?: Secret; organiser?: Player | null }>;

export function isAdminRoute(schema: FastifySchema | undefined): boolean {
  return schema?.tags?.includes('admin') ?? false;
}

function asAdmin({ ip, headers }: FastifyRequest, { adminToken }: Dependencies): Admission {
  const reply = adminToken.check({ address: ip, cookies: headers.cookie }, headers.authorization);
  return reply.ok ? { ok: true, secret: adminToken.secret, organiser: null } : reply;
}

async function withJoinCode(request: FastifyRequest, { joinCodeGuard }: Dependencies): Promise<Admission> {
  const { ip: address, headers } = request;
  const visitor = { address, cookies: headers.cookie, token: playerTokenOf(request) };
  const reply = await joinCodeGuard.checkHeader(visitor, headers['x-join-code']);
  return reply.ok ? { ok: true, secret: joinCodeGuard.code } : reply;
}

async function asVisitor(request: FastifyRequest, services: Dependencies): Promise<Admission> {
  const { arcade, players } = services;
  const token = playerTokenOf(request);
  if (token?.startsWith(SCREEN_KEY_PREFIX)) {
    if (!arcade.isScreenKey(token))
      return refuse('invalid_token', "This projector's link has been replaced.");
    return request.method === 'GET' || request.method === 'HEAD' ? { ok: true } : refuse('watch_only');
  }
  const entry = await withJoinCode(request, services);
  if (!entry.ok || !arcade.current.membersOnly || request.routeOptions.schema?.access === 'signsIn')
    return entry;
  if (!token) return refuse('login_required');
  const known = await players.authenticate(token);
  if (!known.ok) return known;
  return known.isMember ? entry : refuse('login_required');
}

async function asOrganiser(request: FastifyRequest, services: Dependencies): Promise<Admission> {
  const token = playerTokenOf(request);
  const known = token ? await services.players.authenticate(token) : refuse('token_required');
  if (known.ok) {
    const entry = await withJoinCode(request, services);
    if (!entry.ok) return entry;
    return known.isOrganiser
      ? { ...entry, organiser: known.player }
      : refuse('not_organiser', 'Only an organiser can do that. The host names them on the admin page.');
  }
  if (known.error.code === 'banned') return known;
  const admin = asAdmin(request, services);
  if (admin.ok || admin.error.code === 'rate_limited') return admin;
  const entry = await withJoinCode(request, services);
  return entry.ok ? known : entry;
}

export async function admitRequest(request: FastifyRequest, services: Dependencies): Promise<Admission> {
  const { schema, url } = request.routeOptions;
  if (isAdminRoute(schema)) return asAdmin(request, services);
  if (schema?.access === 'organisers') return asOrganiser(request, services);
  const entry = await asVisitor(request, services);
  // The admin page reads the leaderboards. On other routes, players who are refused would use up the admin's tries.
  if (entry.ok || !url?.includes('/leaderboards/') || request.headers['x-join-code']) return entry;
  const admin = entry.error.code !== 'banned' && asAdmin(request, services);
  return admin && admin.ok ? admin : entry;
}
