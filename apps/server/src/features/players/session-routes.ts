import {
  cookieResponseSchema,
  endSessionSchema,
  hashText,
  idSchema,
  renewalSchema,
  sessionsSchema,
} from '@fairground/protocol';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { HttpRefusal, orRefuse } from '../../common/http/http-errors.ts';
import { answers, NEEDS_TOKEN, NOTHING, SIGNS_IN, type App, type Nothing } from '../../common/http/route.ts';
import { isSameSecret } from '../../common/same-secret.ts';
import type { RouteServices } from '../route-services.ts';
import { authenticate } from './authenticate.ts';
import { announceSignOuts, endSessions, readSessions } from './tokens.ts';

const RENEWAL = 'sessions/renew';

export function addSessionRoutes(
  app: App,
  { players, database, events, clock, cookies }: RouteServices,
): void {
  async function end(tokenHash: string): Promise<Nothing> {
    const own = database.reader.selectFrom('tokens').select('hash').where('hash', '=', tokenHash);
    if (!(await own.executeTakeFirst())) return {};
    await database.writer.deleteFrom('tokens').where('hash', '=', tokenHash).execute();
    announceSignOuts(events, [tokenHash]);
    return {};
  }

  async function ownSessions(request: FastifyRequest): ReturnType<typeof readSessions> {
    const { player, token } = await authenticate(request, players);
    return readSessions(database.reader, player.id, token, clock.now());
  }

  /**
   * Safari deletes what scripts have stored after a week, but not the cookies that a server sets. One holds the token.
   * The other, the marker, is needed too, and a page can delete it: so a sign-out holds even when it is made offline.
   */
  function setCookies(reply: FastifyReply, token: string): { marker: string } {
    const secure = reply.request.protocol === 'https';
    reply.header('set-cookie', [
      cookies.write('session', token, { secure, path: `api/v1/${RENEWAL}` }),
      cookies.write('stay', cookies.sign('stay', token), { secure, httpOnly: false }),
    ]);
    return { marker: cookies.name('stay') };
  }

  app.put(
    '/players/me/cookie',
    answers('Keep this session in a cookie, for a browser to renew', cookieResponseSchema, NEEDS_TOKEN),
    async (request, reply) => {
      const { token, isTemporary } = await authenticate(request, players);
      if (isTemporary) throw new HttpRefusal('invalid_request', 'A temporary session is not kept.');
      return setCookies(reply, token);
    },
  );

  app.post(
    `/${RENEWAL}`,
    answers("Get the token of this browser's cookie. No other route reads it.", renewalSchema, SIGNS_IN),
    async ({ headers }, reply) => {
      const token = cookies.read('session', headers.cookie);
      if (!token || !isSameSecret(cookies.read('stay', headers.cookie) ?? '', cookies.sign('stay', token)))
        throw new HttpRefusal('token_required', 'This browser has no session to renew.');
      const { player } = orRefuse(await players.authenticate(token));
      return { player, token, ...setCookies(reply, token) };
    },
  );

  app.get(
    '/players/me/sessions',
    answers('Where the player is signed in, the newest first', sessionsSchema, NEEDS_TOKEN),
    async (request) => ({ sessions: await ownSessions(request) }),
  );

  app.delete(
    '/players/me/sessions/:id',
    answers('End one session', NOTHING, { ...NEEDS_TOKEN, params: z.object({ id: idSchema }) }),
    async (request) => {
      const session = (await ownSessions(request)).find(({ id }) => id === request.params.id);
      if (!session) throw new HttpRefusal('not_found', 'You have no such session. It may have ended.');
      return end(session.hash);
    },
  );

  app.delete(
    '/players/me/sessions',
    answers('End all other sessions', NOTHING, NEEDS_TOKEN),
    async (request) => {
      const { player, token } = await authenticate(request, players);
      announceSignOuts(events, await endSessions(database.writer, [player.id], token));
      return {};
    },
  );

  app.delete(
    '/players/me/token',
    answers('Sign out, ending this token', NOTHING, { ...NEEDS_TOKEN, ...SIGNS_IN }),
    async (request) => end(hashText((await authenticate(request, players)).token)),
  );

  app.post(
    '/sessions/end',
    answers('End a token by its hash, which is all that a browser keeps after signing out offline', NOTHING, {
      ...SIGNS_IN,
      body: endSessionSchema,
    }),
    ({ body }) => end(body.tokenHash),
  );
}
