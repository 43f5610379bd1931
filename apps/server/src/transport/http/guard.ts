import { hashText, LIMITS } from '@fairground/protocol';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Budget } from '../../common/rates.ts';
import { admitRequest, isAdminRoute } from '../access/admit-request.ts';
import type { Secret } from '../access/secret.ts';
import type { Services } from '../services.ts';
import { HttpRefusal, orRefuse } from '../../common/http/http-errors.ts';
import { playerTokenOf } from '../../features/players/authenticate.ts';
import type { App } from '../../common/http/route.ts';

/** Lets any page read this answer, so that the Server dialog of another arcade can tell what is here. */
export const OPEN_TO_PAGES = {
  'access-control-allow-origin': '*',
  'cross-origin-resource-policy': 'cross-origin',
};

/** The budget of a request that has been let in. The admin and the visitors have separate ones. */
async function budgetOf(
  request: FastifyRequest,
  secret: Secret | undefined,
  pass: string | undefined,
  { rates, players, passes, adminToken }: Services,
): Promise<Budget> {
  const { schema, method, url } = request.routeOptions;
  const budget = {
    name: `requests ${secret?.name} ${schema?.perMinute ? `${String(method)} ${url}` : ''}`,
    limit: schema?.perMinute ?? LIMITS.requestsPerMinute,
    address: request.ip,
  };
  const token = playerTokenOf(request);
  // A token is looked up only when its reserve is needed.
  const isPlayer = token && (rates.hasRoom(budget) || (await players.authenticate(token)).ok);
  // Sign-up is among the routes with a limit of their own. A guarantee there would let each new player sign up more.
  const guaranteed = schema?.perMinute ? 0 : LIMITS.ownRequestsPerMinute;
  if (isPlayer) return { ...budget, holder: hashText(token), guaranteed };
  // The admin page reads an open arcade's leaderboards as a visitor does.
  return {
    ...budget,
    holder: pass ?? (adminToken.secret && passes.find(adminToken.secret, request.headers.cookie)),
  };
}

function charge(budget: Budget, reply: FastifyReply, { rates }: Services): void {
  if (!rates.enabled) return;
  const isAllowed = rates.take(budget);
  const { count, ms } = rates.left(budget);
  const seconds = Math.ceil(ms / 1000);
  reply.headers({
    'x-ratelimit-limit': budget.limit,
    'x-ratelimit-remaining': count,
    'x-ratelimit-reset': seconds,
  });
  if (isAllowed) return;
  reply.header('retry-after', seconds);
  throw new HttpRefusal('rate_limited');
}

/**
 * Puts every route of this scope behind `admitRequest` and the rate limits. It is asked first, so that requests which it
 * refuses spend nothing that others need.
 */
export function guardRoutes(scope: App, services: Services): void {
  scope.decorateRequest('organiser');
  scope.addHook('onRequest', async (request, reply) => {
    const entry = await admitRequest(request, services);
    if (!entry.ok) {
      if (!isAdminRoute(request.routeOptions.schema)) reply.headers(OPEN_TO_PAGES);
      charge({ name: 'refused', limit: LIMITS.requestsPerMinute, address: request.ip }, reply, services);
    }
    const { secret, organiser } = orRefuse(entry);
    request.organiser = organiser;
    const pass = secret && services.passes.find(secret, request.headers.cookie);
    if (secret && !pass) reply.header('set-cookie', services.passes.issue(secret));
    charge(await budgetOf(request, secret, pass, services), reply, services);
  });
}
