import { backupStatusSchema, type BackupStatus } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import { fork } from 'node:child_process';
import { stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Clock } from '../../common/clock.ts';
import type { Database } from '../../db/tables.ts';
import type { Settings } from '../../settings.ts';
import type { BackupJob } from './backup-process.ts';
import { DAY_MS, listBackups, type BackupFile } from './folder.ts';

const RETRY_MS = 3_600_000;
/** An hour short of a day, so that an arcade which is started for the same lesson each day misses none. */
const DUE_MS = DAY_MS - 3_600_000;
const GIVE_UP_MS = 6 * 3_600_000;

type Failure = BackupStatus['failure'];

interface Dependencies {
  settings: Settings;
  database: Database;
  clock: Clock;
  /** The built backup-process.ts. */
  script: URL;
  stopping: AbortSignal;
  log: FastifyBaseLogger;
}

/** Makes a backup when the last one is a day old, and says how that went. */
export class DailyBackups {
  readonly folder: string | undefined;
  private running: Promise<void> | undefined;
  /** It is stored too, for the other nodes. This copy is for when the database's disk is full as well. */
  private failure: Failure = null;

  constructor(private readonly services: Dependencies) {
    const { backupDir } = services.settings;
    this.folder = backupDir && resolve(backupDir);
  }

  async runIfDue(): Promise<void> {
    const now = this.services.clock.now();
    const isWithin = (at: number, ms: number): boolean => at <= now && now - at < ms;
    if (this.failure && isWithin(Date.parse(this.failure.at), RETRY_MS)) return;
    if (!(await this.files()).some(({ at }) => isWithin(at, DUE_MS))) await this.run();
  }

  /** Joins the backup that is being made, if there is one. A failure is kept for `status`, and not thrown. */
  run(): Promise<void> {
    const { folder } = this;
    if (!folder) return Promise.resolve();
    return (this.running ??= this.make(folder).finally(() => (this.running = undefined)));
  }

  async status(): Promise<BackupStatus> {
    const { folder } = this;
    if (!folder) return { folder: null, running: false, backups: [], failure: null };
    // Read first, so that an answer which says that none is running has its outcome.
    const running = this.running !== undefined;
    const backups: BackupStatus['backups'] = [];
    for (const { name, at } of await this.files()) {
      const file = await stat(join(folder, name)).catch(() => undefined);
      if (file) backups.push({ name, at: new Date(at).toISOString(), bytes: file.size });
    }
    const row = await this.services.database.reader
      .selectFrom('admin_state')
      .select('backup_failure')
      .executeTakeFirst();
    const stored = backupStatusSchema.shape.failure.parse(JSON.parse(row?.backup_failure ?? 'null'));
    // A restored database, or another node, can hold a failure that a later backup has put right.
    const failure = [this.failure, stored].find((failed) => failed && failed.at >= (backups[0]?.at ?? ''));
    return { folder, running, backups, failure: failure ?? null };
  }

  /** A folder that cannot be read counts as empty. The next backup then fails, and says why. */
  private async files(): Promise<BackupFile[]> {
    return this.folder ? listBackups(this.folder).catch(() => []) : [];
  }

  private async make(folder: string): Promise<void> {
    const { settings, database, clock, stopping, log } = this.services;
    const { dataDir, databaseUrl, redisUrl } = settings;
    const at = clock.now();
    const reason = await this.inOwnProcess({
      database: { dataDir, databaseUrl, redisUrl },
      folder,
      at,
    }).catch(String);
    if (stopping.aborted) return;
    this.failure = reason === null ? null : { at: new Date(at).toISOString(), reason };
    if (reason === null) log.info({ folder }, 'Made a backup');
    else log.error({ reason }, 'The backup failed');
    await database.writer
      .updateTable('admin_state')
      .set({ backup_failure: JSON.stringify(this.failure) })
      .execute()
      .catch((err: unknown) => log.error({ err }, "The backup's outcome could not be stored"));
  }

  /** Gives the reason for a failure, or null. */
  private inOwnProcess(job: BackupJob): Promise<string | null> {
    const { script, stopping } = this.services;
    return new Promise((settle, fail) => {
      const child = fork(script, {
        stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
        execArgv: [],
        timeout: GIVE_UP_MS,
      });
      let failure: string | null | undefined;
      const end = (): void => void (child.connected && child.disconnect());
      stopping.addEventListener('abort', end);
      child
        .on('error', fail)
        .on('message', (answer: { failure: string | null }) => {
          failure = answer.failure;
          end();
        })
        .on('exit', (code, signal) => {
          stopping.removeEventListener('abort', end);
          settle(failure === undefined ? `The backup's process ended early (${signal ?? code}).` : failure);
        })
        .send(job);
    });
  }
}
