import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { StartupError } from '../../common/startup-error.ts';
import type { DatabaseSettings } from '../../db/open.ts';
import { findDamage } from '../../db/sqlite/damage.ts';
import { SQLITE_WORKER } from '../../db/sqlite/open.ts';
import { dump } from './dump.ts';
import { decode, encode } from './format.ts';
import { load, type Loaded } from './load.ts';
import { replaceSqlite } from './replace.ts';
import { withTarget } from './target.ts';

/** Copies of an arcade's data, in a form that suits both engines. What the host can mend is thrown as a StartupError. */
export class Backups {
  private readonly worker: URL;

  constructor(
    private readonly settings: DatabaseSettings,
    build: { folder: URL },
  ) {
    this.worker = new URL(SQLITE_WORKER, build.folder);
  }

  /** Hands `save` the bytes of a backup, while a server runs or not. Gives the name of what was copied. */
  back(save: (bytes: Readable) => Promise<void>): Promise<string> {
    return withTarget(this.settings, this.worker, 'read', async (target) => {
      const damagedTables = new Set<string>();
      await save(encode(dump(target, (table) => damagedTables.add(table))));
      const damage =
        damagedTables.size > 0
          ? `rows of ${[...damagedTables].join(', ')} could not be read`
          : target.engine === 'sqlite' && (await findDamage(target.db, this.settings.dataDir));
      if (damage) {
        throw new StartupError(
          `The backup was written, but may lack data, because the database is damaged (${damage}). Keep your earlier backups.`,
        );
      }
      return target.name;
    });
  }

  /** With `replace`, an arcade that is there is moved aside, but only if the whole backup is sound. */
  async restore(bytes: Readable, replace: boolean = false): Promise<Loaded & { to: string }> {
    const { settings, worker } = this;
    const keepAs = replace ? `replaced_${new Date().toISOString().replace(/\D/g, '')}` : undefined;
    if (keepAs && settings.databaseUrl === undefined) {
      const folder = resolve(settings.dataDir);
      return {
        ...(await replaceSqlite(folder, worker, decode(bytes), keepAs)),
        to: `the data folder ${folder}`,
      };
    }
    return withTarget(settings, worker, 'fill', async (target) => ({
      ...(await load(target, decode(bytes), keepAs)),
      to: target.name,
    }));
  }

  /** From the data folder, which is left as it is, to PostgreSQL. No server may run on either, or its play would be lost. */
  async move(): Promise<{ rows: number; from: string; to: string }> {
    const { settings, worker } = this;
    if (settings.databaseUrl === undefined)
      throw new StartupError('Give the PostgreSQL database to move to, with --database-url.');
    return withTarget({ ...settings, databaseUrl: undefined }, worker, 'drain', (from) =>
      withTarget(settings, worker, 'fill', async (to) => {
        const { rows } = await load(to, dump(from));
        return { rows, from: from.name, to: to.name };
      }),
    );
  }
}
