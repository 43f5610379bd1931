import type { LiveCatalog } from '../catalog/live-catalog.ts';
import { Worker } from 'node:worker_threads';
import { parseBoardKey, rerunKey } from './boards.ts';
import { readMatches, readRecordJson, resultOf } from '../replays/records.ts';
import { StorageError } from '../../common/storage-error.ts';
import type { Database } from '../../db/tables.ts';
import { transact } from '../../db/transaction.ts';
import { readBytes } from '../catalog/packages.ts';
import type { Rerun, RerunRequest } from './rerun-worker.ts';

/** Checks each match that reaches a leaderboard, by running its log again. */
export class ScoreVerifier {
  private worker: Worker | undefined;

  constructor(
    private readonly database: Database,
    private readonly catalog: LiveCatalog,
    private readonly workerFile: URL,
    private readonly onFailure: (matchId: string, reason: string) => void,
  ) {}

  /** Works through all that are waiting, the oldest first. */
  async checkNew(signal: AbortSignal): Promise<void> {
    const next = this.database.reader
      .selectFrom('bests')
      .select('match_id')
      .where('rerun', 'is', null)
      .orderBy('ended_at')
      .limit(1);
    const stop = (): void => this.dismiss();
    signal.addEventListener('abort', stop);
    try {
      for (let row = await next.executeTakeFirst(); row; row = await next.executeTakeFirst()) {
        signal.throwIfAborted();
        const rerun = await this.rerun(row.match_id);
        signal.throwIfAborted();
        await this.note(row.match_id, rerun);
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

  private async note(matchId: string, rerun: Rerun): Promise<void> {
    if ('failure' in rerun) this.onFailure(matchId, rerun.failure);
    const ranking = 'ranking' in rerun ? rerun.ranking : undefined;
    await transact(this.database.writer, async (db) => {
      const claims = await db
        .selectFrom('bests')
        .select(['board', 'seat'])
        .distinct()
        .where('match_id', '=', matchId)
        .execute();
      for (const { board, seat } of claims) {
        const score = ranking?.mode === parseBoardKey(board).mode ? ranking.scores[seat] : undefined;
        await db
          .updateTable('bests')
          .set({ rerun: score === undefined ? '' : rerunKey(score, ranking?.timeMs) })
          .where('match_id', '=', matchId)
          .where('board', '=', board)
          .where('seat', '=', seat)
          .execute();
      }
    });
  }
}
