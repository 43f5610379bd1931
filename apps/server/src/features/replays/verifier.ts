import type { LiveCatalog } from '../catalog/live-catalog.ts';
import { Worker } from 'node:worker_threads';
import { readMatches, readRecordJson, resultOf } from './records.ts';
import { StorageError } from '../../common/storage-error.ts';
import type { Database } from '../../db/tables.ts';
import { readBytes } from '../catalog/packages.ts';
import type { Rerun, RerunRequest } from './rerun-worker.ts';

/** Matches that wait to be verified, and the place for their verdicts. */
export interface Claims {
  next(): Promise<{ match_id: string } | undefined>;
  note(matchId: string, rerun: Rerun): Promise<void>;
}

/** Checks matches by running their logs again. */
export class Verifier {
  private worker: Worker | undefined;

  constructor(
    private readonly database: Database,
    private readonly catalog: LiveCatalog,
    private readonly workerFile: URL,
    private readonly onFailure: (matchId: string, reason: string) => void,
  ) {}

  /** Works through all that are waiting. */
  async checkNew(claims: Claims, signal: AbortSignal): Promise<void> {
    const stop = (): void => this.dismiss();
    signal.addEventListener('abort', stop);
    try {
      for (let row = await claims.next(); row; row = await claims.next()) {
        signal.throwIfAborted();
        const rerun = await this.rerun(row.match_id);
        signal.throwIfAborted();
        if ('failure' in rerun) this.onFailure(row.match_id, rerun.failure);
        await claims.note(row.match_id, rerun);
      }
    } finally {
      signal.removeEventListener('abort', stop);
      this.dismiss();
    }
  }

  private dismiss(): void {
    void this.worker?.terminate();
    this.worker = undefined;
  }

  /** A damaged match counts as a failed check. Otherwise it would block every later match. */
  private async rerun(matchId: string): Promise<Rerun> {
    const { reader } = this.database;
    try {
      const [match] = await readMatches(reader, this.catalog, [matchId]);
      if (!match || !resultOf(match)) return { failure: 'the match is not stored' };
      const packageFile = match.package === null ? undefined : await readBytes(reader, match.package);
      return await this.ask({ recordJson: await readRecordJson(reader, match), packageFile });
    } catch (error) {
      if (error instanceof StorageError) throw error;
      this.dismiss();
      return { failure: String(error) };
    }
  }

  private ask(request: RerunRequest): Promise<Rerun> {
    const worker = (this.worker ??= new Worker(this.workerFile));
    return new Promise((resolve, reject) => {
      const onExit = (): void => reject(new Error('The re-run was stopped'));
      worker.once('error', reject).once('exit', onExit);
      worker.once('message', (rerun: Rerun) => {
        worker.off('error', reject).off('exit', onExit);
        resolve(rerun);
      });
      worker.postMessage(request);
    });
  }
}
