import { LIMITS, refuse, type Reply } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import { createHash } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import { errorCode, StartupError } from '../../common/startup-error.ts';
import type { AdminContext } from '../admin/audit.ts';
import { install } from './installs.ts';
import type { PackageChecker } from './package-checker.ts';

export async function listPackages(folder: string): Promise<string[]> {
  const names = await readdir(folder);
  // macOS puts a `._name` beside each file on a foreign disk.
  return names.filter((name) => /^(?!\._).*\.fgame$/is.test(name)).sort();
}

async function readFileOf(path: string): Promise<Reply<{ bytes: Buffer }>> {
  try {
    if ((await stat(path)).size > LIMITS.packageBytes)
      return refuse('too_large', `The package is larger than ${LIMITS.packageBytes / 1024} kB.`);
    return { ok: true, bytes: await readFile(path) };
  } catch (error) {
    return refuse('invalid_file', `The file cannot be read (${errorCode(error)}).`);
  }
}

/** Installs each `.fgame` file of a folder that is not installed already. A bad one is skipped, and logged with the reason. */
export async function installFolder(
  folder: string,
  services: AdminContext & { checker: PackageChecker },
  log: Pick<FastifyBaseLogger, 'warn' | 'info'>,
): Promise<void> {
  const { catalog, checker } = services;
  const names = await listPackages(folder).catch((error: unknown) => {
    throw new StartupError(
      `The folder ${folder}, which --games names, cannot be read (${errorCode(error)}).`,
    );
  });
  /** The file that each game came from. */
  const sources = new Map<string, string>();

  async function installFile(name: string): Promise<Reply> {
    const file = await readFileOf(join(folder, name));
    if (!file.ok) return file;
    const hash = createHash('sha256').update(file.bytes).digest('hex');
    const known = catalog.heads.find((head) => head.hash === hash);
    const checked = known ? { ok: true as const, head: known } : await checker.check(file.bytes, [], true);
    if (!checked.ok) return checked;
    const { id } = checked.head.manifest;
    if (sources.has(id))
      return refuse('invalid_game', `${sources.get(id)} is the game "${id}" too. Keep one of the two.`);
    sources.set(id, name);
    if (known) return { ok: true };
    const { outcome } = await install(services, checked.head, file.bytes);
    log.info({ file: name, game: id, outcome }, 'A game was installed');
    return { ok: true };
  }

  try {
    for (const name of names) {
      const reply = await installFile(name).catch((error: unknown) => {
        if (error instanceof HttpRefusal) return error.refusal;
        throw error;
      });
      if (!reply.ok) log.warn({ file: name, reason: reply.error.message }, 'A game was skipped');
    }
  } finally {
    checker.dismiss();
  }
  await catalog.refresh();
}
