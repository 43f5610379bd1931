import { backupStatusSchema } from '@fairground/protocol';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import { answers, FOR_ADMIN, type App } from '../../common/http/route.ts';
import { audited } from './audit.ts';
import type { RouteServices } from '../route-services.ts';
import type { DailyBackups } from '../backup/daily-backups.ts';

export function addBackupRoutes(app: App, services: RouteServices & { backups: DailyBackups }): void {
  const { backups } = services;

  app.get('/admin/backups', answers('The daily backups', backupStatusSchema, FOR_ADMIN), () =>
    backups.status(),
  );

  app.post('/admin/backups', answers('Start a backup now', backupStatusSchema, FOR_ADMIN), () => {
    if (!backups.folder)
      throw new HttpRefusal('set_by_flag', 'The server was started with --backup-dir off.');
    void backups.run();
    return backups.status();
  });

  app.get(
    '/admin/backups/:name',
    answers('Download a backup', z.unknown(), { ...FOR_ADMIN, params: z.object({ name: z.string() }) }),
    async ({ params }, reply) => {
      const { folder, backups: files } = await backups.status();
      const file = files.find(({ name }) => name === params.name);
      if (!folder || !file) throw new HttpRefusal('not_found', 'There is no such backup.');
      // A backup is wanted most when the database can no longer be written.
      await audited(services, () => Promise.resolve({ action: 'downloadBackup', subject: file.name })).catch(
        (err: unknown) => app.log.error({ err }, "A backup's download could not be logged"),
      );
      return reply
        .type('application/octet-stream')
        .headers({
          'content-length': file.bytes,
          'content-disposition': `attachment; filename="${file.name}"`,
        })
        .send(createReadStream(join(folder, file.name)));
    },
  );
}
