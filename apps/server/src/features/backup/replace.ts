import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import { DATABASE_FILE, RESTORING_FOLDER } from '../../db/sqlite/damage.ts';
import type { Lines } from './format.ts';
import { load, type Loaded } from './load.ts';
import { withTarget, whileLocked } from './target.ts';

const FILES = ['', '-wal', '-shm'].map((ending) => DATABASE_FILE + ending);

/**
 * Restores into a folder of its own, and only then moves the present files aside. They are never opened, so they
 * may be damaged.
 */
export function replaceSqlite(folder: string, worker: URL, lines: Lines, keepAs: string): Promise<Loaded> {
  return whileLocked(folder, worker, async () => {
    const dataDir = join(folder, RESTORING_FOLDER);
    await rm(dataDir, { recursive: true, force: true });
    const loaded = await withTarget({ dataDir, databaseUrl: undefined }, worker, 'fill', async (target) => {
      const result = await load(target, lines);
      // Empties the write-ahead log, so that the database file alone holds all the data.
      await sql`pragma wal_checkpoint(truncate)`.execute(target.db);
      return result;
    });
    const present = FILES.filter((file) => existsSync(join(folder, file)));
    const kept = join(folder, keepAs);
    if (present.length > 0) await mkdir(kept, { mode: 0o700 });
    // If this is cut short, the server finds no database beside the restoring folder, and does not start.
    for (const file of present) await rename(join(folder, file), join(kept, file));
    await rename(join(dataDir, DATABASE_FILE), join(folder, DATABASE_FILE));
    await rm(dataDir, { recursive: true });
    return { ...loaded, kept: present.length > 0 ? `the folder ${kept}` : undefined };
  });
}
