import {
  identitySchema,
  LIMITS,
  loginResponseSchema,
  newLoginSchema,
  signInSchema,
} from '@fairground/protocol';
import { orRefuse } from '../../common/http/http-errors.ts';
import { answers, creates, NEEDS_TOKEN, SIGNS_IN, WAITS_ITSELF, type App } from '../../common/http/route.ts';
import { authenticate, authenticatePerson } from '../players/authenticate.ts';
import type { RouteServices } from '../route-services.ts';
import { readLogin, toLogin, type Logins } from './logins.ts';

export function addLoginRoutes(
  app: App,
  { players, logins, database }: RouteServices & { logins: Logins },
): void {
  app.get(
    '/players/me/login',
    answers("The player's login, or null for a guest", loginResponseSchema, NEEDS_TOKEN),
    async (request) => {
      const { player } = await authenticate(request, players);
      const row = await readLogin(database.reader, player.id);
      return { login: row ? toLogin(row) : null };
    },
  );

  app.put(
    '/players/me/login',
    answers(
      'Give the player a username and a password. A change ends all other sessions.',
      loginResponseSchema,
      {
        ...NEEDS_TOKEN,
        ...WAITS_ITSELF,
        body: newLoginSchema,
        perMinute: LIMITS.signUpsPerMinute,
      },
    ),
    async (request, reply) => {
      const { player, token } = await authenticatePerson(request, players);
      const { login } = orRefuse(await logins.set({ playerId: player.id, token }, request.body, request));
      reply.header('set-cookie', logins.passFor(request.body.username));
      return { login };
    },
  );

  app.post(
    '/sessions',
    creates('Sign in', identitySchema, { ...SIGNS_IN, ...WAITS_ITSELF, body: signInSchema }),
    async (request, reply) => {
      const { body, headers } = request;
      const session = { temporary: body.temporary, userAgent: headers['user-agent'] };
      const { identity } = orRefuse(await logins.signIn(body, request, session));
      return reply.code(201).header('set-cookie', logins.passFor(body.username)).send(identity);
    },
  );
}
