import { Failure } from 'fairground/game';
import Fastify, { type FastifyInstance } from 'fastify';
import type { IncomingMessage } from 'node:http';
import { describeCause } from './failure.ts';

const OWN_HOST = /^(localhost|127\.0\.0\.1)(:\d+)?$/;

/** Another site's page can send requests to this computer, and can even give its own name this computer's address. */
function isOwnRequest({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return OWN_HOST.test(host) && (origin === undefined || origin === `http://${host}`);
}

/** A web server for this computer's own browser. `listen` takes the first free port of a list, and gives the address. */
export function serveLocally(): {
  app: FastifyInstance;
  isOwnRequest: typeof isOwnRequest;
  listen: (ports: number[]) => Promise<string>;
} {
  const app = Fastify();
  app.addHook('onRequest', async (request, reply) =>
    isOwnRequest(request.raw) ? undefined : reply.code(403).send(),
  );
  async function listen([port, ...others]: number[]): Promise<string> {
    try {
      return `${await app.listen({ host: '127.0.0.1', port })}/`;
    } catch (error) {
      if (others.length > 0) return listen(others);
      throw new Failure(`Cannot listen on port ${port}: ${describeCause(error)} Choose another with --port.`);
    }
  }
  return { app, isOwnRequest, listen };
}
