import {
  CompiledQuery,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
} from 'kysely';
import { Worker } from 'node:worker_threads';
import type { Statement, WorkerReply, WorkerRequest, WorkerSetup } from './messages.ts';
import { PipelineDriver } from './pipeline.ts';
import { rowByRow } from './statements.ts';
import { StorageError, WORKER_FAILED } from '../../common/storage-error.ts';

/** One SQLite connection in a worker thread, used by one query or transaction at a time. */
class WorkerDriver implements Driver, DatabaseConnection {
  private readonly worker: Worker;
  private readonly exited: Promise<void>;
  private fatalError: StorageError | undefined;
  private failQuery: ((error: StorageError) => void) | undefined;
  private inTransaction = false;
  private turn = Promise.resolve();
  private endTurn: (() => void) | undefined;

  constructor(
    workerFile: URL,
    setup: WorkerSetup,
    private readonly onError?: (error: StorageError) => void,
  ) {
    this.worker = new Worker(workerFile, { argv: [setup.file, setup.lockFile ?? ''] });
    this.worker.on('error', (error) => (this.fatalError = new StorageError(error.message, WORKER_FAILED)));
    this.exited = new Promise((resolve) => {
      this.worker.once('exit', () => {
        this.fatalError ??= new StorageError('The database is closed', 'WORKER_CLOSED');
        this.failQuery?.(this.fatalError);
        resolve();
      });
    });
  }

  async init(): Promise<void> {
    await this.run('select 1');
  }

  async acquireConnection(): Promise<DatabaseConnection> {
    const before = this.turn;
    let endTurn: (() => void) | undefined;
    this.turn = new Promise((resolve) => (endTurn = resolve));
    await before;
    this.endTurn = endTurn;
    return this;
  }

  releaseConnection(): Promise<void> {
    this.inTransaction = false;
    this.endTurn?.();
    return Promise.resolve();
  }

  beginTransaction(): Promise<void> {
    this.inTransaction = true;
    return this.run('begin');
  }

  commitTransaction(): Promise<void> {
    return this.run('commit');
  }

  rollbackTransaction(): Promise<void> {
    return this.run('rollback');
  }

  async destroy(): Promise<void> {
    await this.turn;
    this.worker.postMessage('close' satisfies WorkerRequest);
    await this.exited;
  }

  executeQuery<Row>(query: CompiledQuery & { before?: Statement[] }): Promise<QueryResult<Row>> {
    const statement = this.inTransaction ? rowByRow(query) : { sql: query.sql, parameters: query.parameters };
    return new Promise((resolve, reject) => {
      if (this.fatalError) return reject(this.fatalError);
      this.failQuery = reject;
      this.worker.once('message', (reply: WorkerReply<Row>) => {
        if ('rows' in reply) return resolve({ rows: reply.rows, numAffectedRows: BigInt(reply.changes) });
        const error = new StorageError(reply.error.message, reply.error.code);
        this.onError?.(error);
        reject(error);
      });
      this.worker.postMessage({ ...statement, before: query.before } satisfies WorkerRequest);
    });
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield await this.executeQuery<Row>(query);
  }

  private async run(sql: string): Promise<void> {
    await this.executeQuery(CompiledQuery.raw(sql));
  }
}

/** SQLite can change tables in a transaction, so a crash in a migration leaves nothing half done. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** Starts the worker. `close` ends it, even if the database never opened. */
export function sqliteDialect(
  workerFile: URL,
  setup: WorkerSetup,
  onError?: (error: StorageError) => void,
): Dialect & { createPipeline: () => Driver; close(): Promise<void> } {
  const driver = new WorkerDriver(workerFile, setup, onError);
  return {
    createDriver: () => driver,
    createPipeline: () => new PipelineDriver(driver),
    createAdapter: () => new TransactionalAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
    close: () => driver.destroy(),
  };
}
