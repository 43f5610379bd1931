// The folder of daily backups. Files with other names are never touched.
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode } from '../../common/startup-error.ts';

export const DAY_MS = 86_400_000;
export const DRAFT_SUFFIX = '.unchecked';
const NAME = /^fairground-daily-(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z\.backup$/;
const KEPT = { newest: 3, days: 7, weeks: 5 };
const ABANDONED_MS = 3_600_000;

export interface BackupFile {
  name: string;
  at: number;
}

export function backupName(at: number): string {
  return `fairground-daily-${new Date(at).toISOString().replace(/[-:]|\.\d+/g, '')}.backup`;
}

function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch((error: unknown) => {
    if (errorCode(error) === 'ENOENT') return [];
    throw error;
  });
}

/** The newest first. */
export async function listBackups(folder: string): Promise<BackupFile[]> {
  return (await namesIn(folder))
    .filter((name) => NAME.test(name))
    .map((name) => ({ name, at: Date.parse(name.replace(NAME, '$1-$2-$3T$4:$5:$6Z')) }))
    .filter(({ at }) => Number.isFinite(at))
    .sort((a, b) => b.at - a.at);
}

/**
 * All but the newest few, and the first of each of the last days and weeks. Only days and weeks that have a backup
 * count, so a holiday costs none. `files` has the newest first.
 */
export function surplusOf(files: BackupFile[]): BackupFile[] {
  const firstOfEach = (periodMs: number): BackupFile[] => [
    ...new Map(files.map((file) => [Math.floor(file.at / periodMs), file])).values(),
  ];
  const kept = new Set([
    ...files.slice(0, KEPT.newest),
    ...firstOfEach(DAY_MS).slice(0, KEPT.days),
    ...firstOfEach(7 * DAY_MS).slice(0, KEPT.weeks),
  ]);
  return files.filter((file) => !kept.has(file));
}

/** A file dated after `now` comes from a wrong clock. It stays, and takes no other's place. */
export async function rotate(folder: string, now: number): Promise<void> {
  const files = (await listBackups(folder)).filter(({ at }) => at <= now);
  for (const { name } of surplusOf(files)) await rm(join(folder, name), { force: true });
}

/** Deletes what backups that were killed have left. */
export async function clearDrafts(folder: string): Promise<void> {
  for (const name of await namesIn(folder)) {
    if (!name.endsWith(DRAFT_SUFFIX) || !NAME.test(name.slice(0, -DRAFT_SUFFIX.length))) continue;
    const path = join(folder, name);
    if (Date.now() - (await stat(path)).mtimeMs > ABANDONED_MS) await rm(path, { force: true });
  }
}
