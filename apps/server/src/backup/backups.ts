import type { Readable } from 'node:stream';
import type { Build } from '../server.ts';
import { StartupError } from '../startup-error.ts';
import type { DatabaseSettings } from '../storage/open.ts';
import { SQLITE_WORKER } from '../storage/sqlite.ts';
import { dump } from './dump.ts';
import { decode, encode } from './format.ts';
import { load, type Loaded } from './load.ts';
import { atSite } from './site.ts';

/** Copies of an arcade's data, in a form that suits both engines. What the host can mend is thrown as a StartupError. */
export class Backups {
  private readonly worker: URL;

  constructor(
    private readonly settings: DatabaseSettings,
    build: Pick<Build, 'folder'>,
  ) {
    this.worker = new URL(SQLITE_WORKER, build.folder);
  }

  /** Hands `save` the bytes of a backup, while a server runs or not. Gives the name of what was copied. */
  back(save: (bytes: Readable) => Promise<void>): Promise<string> {
    return atSite(this.settings, this.worker, 'read', async (site) => {
      await save(encode(dump(site)));
      return site.name;
    });
  }

  restore(bytes: Readable): Promise<Loaded & { to: string }> {
    return atSite(this.settings, this.worker, 'fill', async (site) => ({
      ...(await load(site, decode(bytes))),
      to: site.name,
    }));
  }

  /** From the data folder, which is left as it is, to PostgreSQL. No server may run on either, or its play would be lost. */
  async move(): Promise<{ rows: number; from: string; to: string }> {
    const { settings, worker } = this;
    if (settings.databaseUrl === undefined)
      throw new StartupError('Give the PostgreSQL database to move to, with --database-url.');
    return atSite({ ...settings, databaseUrl: undefined }, worker, 'drain', (from) =>
      atSite(settings, worker, 'fill', async (to) => {
        const { rows } = await load(to, dump(from));
        return { rows, from: from.name, to: to.name };
      }),
    );
  }
}
