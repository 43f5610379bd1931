import { z } from 'zod';
import type { Services } from '../services.ts';
import { ERROR_RESPONSES, HttpRefusal } from '../../common/http-errors.ts';
import type { App } from '../../common/route.ts';

const response = { 200: z.object({ status: z.literal('ok') }), ...ERROR_RESPONSES };
const text = { 200: { description: 'The figures', content: { 'text/plain': { schema: z.string() } } } };

export function addHealthRoutes(app: App, { database, metrics, stopping }: Services, hide: boolean): void {
  app.get('/healthz', { schema: { summary: 'The process is alive', hide, response } }, () => ({
    status: 'ok' as const,
  }));

  app.get('/readyz', { schema: { summary: 'The database can store play', hide, response } }, async () => {
    if (stopping.aborted) throw new HttpRefusal('shutting_down');
    if (database.damage) throw new HttpRefusal('storage_unavailable', database.damage);
    await database.checkWritable();
    return { status: 'ok' as const };
  });

  app.get(
    '/metrics',
    { schema: { summary: 'Figures for Prometheus', hide, response: text } },
    (_request, reply) => {
      reply.type(metrics.contentType).header('cache-control', 'no-store');
      return metrics.report();
    },
  );
}
