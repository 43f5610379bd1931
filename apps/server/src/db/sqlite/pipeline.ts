import { CompiledQuery, type DatabaseConnection, type Driver, type QueryResult } from 'kysely';
import type { Statement } from './messages.ts';

interface Carrier extends Driver {
  executeQuery<Row>(query: CompiledQuery & { before?: Statement[] }): Promise<QueryResult<Row>>;
}

/**
 * Keeps a transaction's statements, and sends them to the worker with its commit. That is one trip between threads
 * in place of five or more. A statement gives no rows and no count, and its error is the commit's.
 */
export class PipelineDriver implements Driver, DatabaseConnection {
  private kept: Statement[] | undefined;

  /** The carrier is opened and closed by its own Kysely. */
  constructor(private readonly carrier: Carrier) {}

  async init(): Promise<void> {}

  async destroy(): Promise<void> {}

  async acquireConnection(): Promise<DatabaseConnection> {
    await this.carrier.acquireConnection();
    return this;
  }

  releaseConnection(): Promise<void> {
    this.kept = undefined;
    return this.carrier.releaseConnection(this);
  }

  beginTransaction(): Promise<void> {
    this.kept = [{ sql: 'begin', parameters: [] }];
    return Promise.resolve();
  }

  async commitTransaction(): Promise<void> {
    await this.carrier.executeQuery({ ...CompiledQuery.raw('commit'), before: this.kept });
  }

  rollbackTransaction(): Promise<void> {
    return this.carrier.rollbackTransaction(this);
  }

  executeQuery<Row>({ sql, parameters, query }: CompiledQuery): Promise<QueryResult<Row>> {
    if (!this.kept || query.kind === 'SelectQueryNode')
      return Promise.reject(new Error('A pipeline takes only the writes of a transaction'));
    this.kept.push({ sql, parameters });
    return Promise.resolve({ rows: [] });
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield await this.executeQuery<Row>(query);
  }
}
