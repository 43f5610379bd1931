import { LIMITS } from '@fairground/protocol';
import { normalizeIP } from '@fastify/rate-limit';
import type { FastifyRequest } from 'fastify';
import { FairQueue } from '../../common/queues/fair-queue.ts';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import type { App } from '../../common/http/route.ts';
import type { Lane } from '../../common/queues/work-queue.ts';
import type { Services } from '../services.ts';

/** Few, since all routes' queries wait in one line for the database. */
const AT_ONCE = 4;

/**
 * Gives each route a queue and a lane, so that a flood of one delays neither the ticks nor the other routes. A request
 * has its turn from when its body has arrived until its answer is ready, so a slow client holds up nobody.
 */
export function queueRoutes(app: App, { work, clock }: Services): void {
  const routes = new Map<string, { queue: FairQueue; lane: Lane }>();
  const turns = new WeakMap<FastifyRequest, () => void>();

  function routeOf({ routeOptions: { method, url, schema } }: FastifyRequest): {
    queue: FairQueue;
    lane: Lane;
  } {
    const name = url ? `${String(method)} ${url}` : '';
    const route = routes.get(name) ?? { queue: new FairQueue(schema?.atOnce ?? AT_ONCE), lane: work.lane() };
    routes.set(name, route);
    return route;
  }

  function inLane(request: FastifyRequest, step: () => void): void {
    routeOf(request)
      .lane.run(step)
      .catch((err: unknown) => {
        request.log.error({ err, route: request.routeOptions.url }, 'A request failed');
        turns.get(request)?.();
        request.socket.destroy();
      });
  }

  app.addHook('preValidation', (request, _reply, done) => {
    const { ip, headers, url, socket } = request;
    if (socket.destroyed) return;
    const [path = ''] = url.split('?');
    const keys = [normalizeIP(ip), headers.authorization ?? '', path, url];
    const askedAt = clock.elapsed();
    void routeOf(request)
      .queue.enter(keys)
      .then((leave) => {
        if (socket.destroyed) return leave();
        turns.set(request, leave);
        const isLate = clock.elapsed() - askedAt > LIMITS.queuedRequestMs;
        inLane(request, () => done(isLate ? new HttpRefusal('server_full') : undefined));
      });
  });
  app.addHook('preSerialization', (request, _reply, payload, done) =>
    inLane(request, () => done(null, payload)),
  );
  app.addHook('onSend', (request, _reply, payload, done) =>
    inLane(request, () => {
      turns.get(request)?.();
      done(null, payload);
    }),
  );
}
