import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { link, open, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Readable } from 'node:stream';
import { Failure } from '../failure.ts';

/** A backup holds the seeds of running matches, and every name. */
const OWNER_ONLY = 0o600;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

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

/** The file appears only once all of it is on disk. */
export async function writeNewFile(path: string, bytes: Readable): Promise<void> {
  const draft = `${path}.${randomBytes(4).toString('hex')}.partial`;
  const discard = (): void => rmSync(draft, { force: true });
  const interrupt = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  const file = await open(draft, 'wx', OWNER_ONLY);
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    await writeFile(file, bytes)
      .then(() => file.sync())
      .finally(() => file.close());
    await publish(draft, path);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    discard();
  }
}
