import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { link, open, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { Failure } from 'fairground/game';

/** A backup holds the seeds of running matches, and every name. */
const OWNER_ONLY = 0o600;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Other programs leave `.partial` files too, and those are not ours to delete. */
const DRAFT = /\.(fairground|backup)\.[0-9a-f]{8}\.partial$/;
const TOUCH_EVERY_MS = 250;
/** Longer than the two seconds in which some drives keep a file's time. */
const ABANDONED_MS = 3000;

export function refuseToReplace(path: string): void {
  if (existsSync(path)) throw new Failure(`${path} already exists. Remove it, or choose another name.`);
}

/** A link cannot replace a file, even one that has just appeared. Some drives have no links. */
async function publish(draft: string, path: string): Promise<void> {
  await link(draft, path).catch(() => {
    refuseToReplace(path);
    return rename(draft, path);
  });
  // So that the name survives a power cut too. Windows cannot sync a folder.
  const folder = await open(dirname(path)).catch(() => undefined);
  await folder?.sync().catch(() => undefined);
  await folder?.close();
}

/** A running backup keeps touching its draft, so one that stays as it is was left by a backup that was killed. */
async function clearAbandonedDrafts(folder: string): Promise<void> {
  const changedAt = async (file: string): Promise<number> => (await stat(file)).mtimeMs;
  const clearIfAbandoned = async (file: string): Promise<void> => {
    const before = await changedAt(file);
    await setTimeout(ABANDONED_MS);
    if ((await changedAt(file)) === before) await rm(file);
  };
  // A folder that cannot be listed, or another user's draft, is no reason to make no backup.
  const names = await readdir(folder).catch(() => []);
  await Promise.allSettled(
    names.filter((name) => DRAFT.test(name)).map((name) => clearIfAbandoned(join(folder, name))),
  );
}

/** The file appears only once all of it is on disk. */
export async function writeNewFile(path: string, bytes: Readable): Promise<void> {
  await clearAbandonedDrafts(dirname(path));
  const draft = `${path}.fairground.${randomBytes(4).toString('hex')}.partial`;
  const discard = (): void => rmSync(draft, { force: true });
  const interrupt = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  const file = await open(draft, 'wx', OWNER_ONLY);
  const touching = setInterval(
    () => void file.utimes(new Date(), new Date()).catch(() => undefined),
    TOUCH_EVERY_MS,
  );
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    await writeFile(file, bytes)
      .then(() => file.sync())
      .finally(() => file.close());
    await publish(draft, path);
  } finally {
    clearInterval(touching);
    for (const signal of SIGNALS) process.off(signal, interrupt);
    discard();
  }
}
