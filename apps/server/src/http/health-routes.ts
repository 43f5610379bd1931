import { z } from 'zod';
import type { Services } from '../services.ts';
import { ERROR_RESPONSES } from './errors.ts';
import type { App } from './route.ts';

const response = { 200: z.object({ status: z.literal('ok') }), ...ERROR_RESPONSES };

export function addHealthRoutes(app: App, { database, metrics }: Services, hide: boolean): void {
  app.get('/healthz', { schema: { summary: 'The process is alive', hide, response } }, () => ({
    status: 'ok' as const,
  }));

  app.get('/readyz', { schema: { summary: 'The database can store play', hide, response } }, async () => {
    await database.checkWritable();
    return { status: 'ok' as const };
  });

  app.get('/metrics', { schema: { summary: 'Figures for Prometheus', hide } }, (_request, reply) => {
    reply.type(metrics.contentType).header('cache-control', 'no-store');
    return metrics.report();
  });
}
