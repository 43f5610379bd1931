// The page starts a sign-in, sends the browser to the provider, and hands in the answer. The server keeps nothing in
// between, so any node can finish what another began.
import {
  LIMITS,
  OIDC_CALLBACK_PAGE,
  oidcAttemptSchema,
  oidcFinishSchema,
  oidcSessionSchema,
  oidcStartSchema,
  randomId,
} from '@fairground/protocol';
import type { FastifyRequest } from 'fastify';
import { HttpRefusal, orRefuse } from '../../common/http/http-errors.ts';
import { answers, creates, SIGNS_IN, WAITS_ITSELF, type App } from '../../common/http/route.ts';
import type { Settings } from '../../settings.ts';
import { isUniqueViolation, type Logins } from '../logins/logins.ts';
import { authenticatePerson } from '../players/authenticate.ts';
import { toPlayer } from '../players/players.ts';
import { issueToken } from '../players/tokens.ts';
import type { RouteServices } from '../route-services.ts';
import { findOrCreatePlayer, linkPlayer } from './accounts.ts';
import type { Checks, OidcProvider } from './provider.ts';

const TEMPORARY = 'temporary';

export function addOidcRoutes(
  app: App,
  {
    settings,
    cookies,
    clock,
    players,
    logins,
    database,
  }: RouteServices & { settings: Settings; logins: Logins },
): void {
  const limited = { ...SIGNS_IN, ...WAITS_ITSELF, perMinute: LIMITS.signUpsPerMinute };
  let loading: Promise<OidcProvider> | undefined;

  /** An arcade without single sign-on never loads the library. */
  function provider(): Promise<OidcProvider> {
    const { oidc } = settings;
    if (!oidc) throw new HttpRefusal('not_found', 'This arcade has no single sign-on.');
    return (loading ??= import('./provider.ts').then(({ OidcProvider }) => new OidcProvider(oidc, app.log)));
  }

  /** They are worked out from the attempt with the arcade's key, so an attempt that has been changed fails them. */
  function checksOf(attempt: string, { protocol, host }: FastifyRequest): Checks {
    const arcade = settings.publicUrl ?? `${protocol}://${host}${settings.basePath}`;
    if (!URL.canParse(arcade)) throw new HttpRefusal('invalid_request', 'The Host header is not an address.');
    return {
      redirectUri: new URL(OIDC_CALLBACK_PAGE, arcade).href,
      state: cookies.sign('oidc state', attempt),
      nonce: cookies.sign('oidc nonce', attempt),
      codeVerifier: cookies.sign('oidc verifier', attempt),
    };
  }

  app.post(
    '/sessions/oidc/start',
    answers('Start a single sign-on', oidcAttemptSchema, { ...limited, body: oidcStartSchema }),
    async (request) => {
      const { temporary, link, password } = request.body;
      const oidc = await provider();
      const linkTo = link ? (await authenticatePerson(request, players)).player.id : '';
      if (link) orRefuse(await logins.confirm(linkTo, password, request));
      const attempt = [
        randomId(26),
        clock.now() + LIMITS.oidcAttemptMs,
        temporary ? TEMPORARY : '',
        linkTo,
      ].join(' ');
      // On a shared computer, the provider may still know the person who was there before.
      const { url } = orRefuse(await oidc.signInUrl(checksOf(attempt, request), temporary || link));
      return { url, attempt };
    },
  );

  app.post(
    '/sessions/oidc',
    creates(
      'Finish a single sign-on. A link needs the token that started it, and gives it back.',
      oidcSessionSchema,
      {
        ...limited,
        body: oidcFinishSchema,
      },
    ),
    async (request, reply) => {
      const { attempt, query } = request.body;
      const oidc = await provider();
      const [, expiresAt, life, linkTo] = attempt.split(' ');
      if (!(Number(expiresAt) > clock.now()))
        throw new HttpRefusal('oidc_failed', 'Single sign-on took too long. Try again.');
      const own = linkTo ? await authenticatePerson(request, players) : undefined;
      if (own && own.player.id !== linkTo) throw new HttpRefusal('oidc_failed');
      const { subject } = orRefuse(await oidc.subjectOf(checksOf(attempt, request), query));
      const options = { temporary: life === TEMPORARY, userAgent: request.headers['user-agent'] };
      const session = await database.writer
        .transaction()
        .execute(async (db) => {
          const now = clock.now();
          const { player, isNew } = orRefuse(
            await (own ? linkPlayer(db, subject, own.player.id, now) : findOrCreatePlayer(db, subject, now)),
          );
          const token = own?.token ?? (await issueToken(db, player.id, now, options));
          return { player: toPlayer(player), token, isNew };
        })
        .catch((error: unknown) => {
          // The same account has just made its first sign-in elsewhere.
          throw isUniqueViolation(error) ? new HttpRefusal('oidc_failed') : error;
        });
      return reply.code(201).send(session);
    },
  );
}
