import { withTarget } from '../backup/target.ts';
import type { Settings } from '../../settings.ts';
import { StartupError } from '../../common/startup-error.ts';
import { SQLITE_WORKER } from '../../db/sqlite/open.ts';
import type { Db } from '../../db/tables.ts';

async function storedToken(db: Db): Promise<string> {
  const hasTable = (await db.introspection.getTables()).some(({ name }) => name === 'admin_state');
  const state = hasTable ? await db.selectFrom('admin_state').select('token').executeTakeFirst() : undefined;
  if (!state) throw new StartupError('There is no admin token yet. Start the server, which generates one.');
  if (state.token === null)
    throw new StartupError(
      'The server was started with --admin-token. If that is lost, restart it with another, or with none.',
    );
  return state.token;
}

/** The token of the server that has these settings. It only reads, so the server may be running. */
export async function readAdminToken(settings: Settings, { folder }: { folder: URL }): Promise<string> {
  return (
    settings.adminToken ??
    withTarget(settings, new URL(SQLITE_WORKER, folder), 'read', ({ db }) => storedToken(db))
  );
}
