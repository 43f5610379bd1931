import { CompiledQuery, type DatabaseConnection, type Driver, type QueryResult } from 'kysely';
import type { Statement } from './messages.ts';
import { rowByRow } from './statements.ts';

interface WorkerConnection extends Driver {
  executeQuery<Row>(query: CompiledQuery & { before?: Statement[] }): Promise<QueryResult<Row>>;
}

/**
 * Queues a transaction's statements, and sends them to the worker with its commit. That is one trip between threads
 * in place of five or more. A statement gives no rows and no count, and its error is the commit's.
 */
export class PipelineDriver implements Driver, DatabaseConnection {
  private queued: Statement[] | undefined;

  /** The worker's connection is opened and closed by its own Kysely. */
  constructor(private readonly worker: WorkerConnection) {}

  async init(): Promise<void> {}

  async destroy(): Promise<void> {}

  async acquireConnection(): Promise<DatabaseConnection> {
    await this.worker.acquireConnection();
    return this;
  }

  releaseConnection(): Promise<void> {
    this.queued = undefined;
    return this.worker.releaseConnection(this);
  }

  beginTransaction(): Promise<void> {
    this.queued = [{ sql: 'begin', parameters: [] }];
    return Promise.resolve();
  }

  async commitTransaction(): Promise<void> {
    await this.worker.executeQuery({ ...CompiledQuery.raw('commit'), before: this.queued });
  }

  rollbackTransaction(): Promise<void> {
    return this.worker.rollbackTransaction(this);
  }

  executeQuery<Row>(compiled: CompiledQuery): Promise<QueryResult<Row>> {
    if (!this.queued || compiled.query.kind === 'SelectQueryNode')
      return Promise.reject(new Error('A pipeline takes only the writes of a transaction'));
    this.queued.push(rowByRow(compiled));
    return Promise.resolve({ rows: [] });
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield await this.executeQuery<Row>(query);
  }
}
