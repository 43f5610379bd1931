import { z } from 'zod';
import type { Services } from '../services.ts';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import { answers, type App } from '../../common/http/route.ts';

const OK = z.object({ status: z.literal('ok') });
const TEXT = { description: 'The figures', content: { 'text/plain': { schema: z.string() } } };

export function addHealthRoutes(app: App, services: Services, prefix: string): void {
  const { database, metrics, stopping, settings } = services;
  const hide = prefix !== settings.basePath;

  app.get(`${prefix}healthz`, answers('The process is alive', OK, { hide }), () => ({
    status: 'ok' as const,
  }));

  app.get(`${prefix}readyz`, answers('The database can store play', OK, { hide }), async () => {
    if (stopping.aborted) throw new HttpRefusal('shutting_down');
    if (database.damage) throw new HttpRefusal('storage_unavailable', database.damage);
    await database.checkWritable();
    return { status: 'ok' as const };
  });

  app.get(`${prefix}metrics`, answers('Figures for Prometheus', TEXT, { hide }), (_request, reply) => {
    reply.type(metrics.contentType).header('cache-control', 'no-store');
    return metrics.report();
  });
}
