import {
  CompiledQuery,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
} from 'kysely';
import pg from 'pg';
import { errorCode } from '../../common/startup-error.ts';
import { StorageError } from '../../common/storage-error.ts';

const { INT8, NUMERIC } = pg.types.builtins;

/** Times, counts and sums all fit a number, which is how SQLite gives them. */
const types = new pg.TypeOverrides();
for (const type of [INT8, NUMERIC]) types.setTypeParser(type, Number);

/** pg's errors carry the row that failed, or the client with its password, and a log would print both. */
export function toStorageError(error: unknown): StorageError {
  const code = errorCode(error) || 'NO_CONNECTION';
  return new StorageError((error instanceof Error && error.message) || code, code);
}

/** PostgreSQL rejects NUL in text. It is replaced, so that a search containing one returns no rows, as in SQLite. */
function withoutNul(value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;
}

/** An untyped number takes its column's type, and would fail a search for being too big, or be text in a select list. */
class TypedNumbersCompiler extends PostgresQueryCompiler {
  protected override appendValue(value: unknown): void {
    super.appendValue(value);
    if (typeof value === 'number') this.append(Number.isSafeInteger(value) ? '::bigint' : '::float8');
  }
}

class Connection implements DatabaseConnection {
  /** Set once the link has failed or gone silent. */
  broken: StorageError | undefined;

  constructor(readonly client: pg.PoolClient) {}

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    if (this.broken) throw this.broken;
    let result: pg.QueryResult<Row & pg.QueryResultRow>;
    try {
      result = await this.client.query(sql, parameters.map(withoutNul));
    } catch (error) {
      const failure = toStorageError(error);
      if (!(error instanceof pg.DatabaseError) || error.severity === 'FATAL') this.broken = failure;
      throw failure;
    }
    // This is PostgreSQL's whole answer to a commit after an error that somebody caught.
    if (sql === 'commit' && result.command === 'ROLLBACK')
      throw new StorageError('The transaction had already failed', '25P02');
    return { rows: result.rows, numAffectedRows: BigInt(result.rowCount ?? 0) };
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield await this.executeQuery<Row>(query);
  }

  async run(sql: string): Promise<void> {
    await this.executeQuery(CompiledQuery.raw(sql));
  }
}

/** Unlike Kysely's own driver, it throws only StorageErrors, and never waits on or reuses a link that has timed out. */
class PoolDriver implements Driver {
  private readonly pool: pg.Pool;

  constructor(
    config: pg.PoolConfig,
    private readonly permission: (() => Promise<void>) | undefined,
  ) {
    this.pool = new pg.Pool({ ...config, types });
    // An error with no listener ends the process. The next query meets the failure, and reports it.
    this.pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  init(): Promise<void> {
    return Promise.resolve();
  }

  async acquireConnection(): Promise<Connection> {
    try {
      await this.permission?.();
      return new Connection(await this.pool.connect());
    } catch (error) {
      throw toStorageError(error);
    }
  }

  releaseConnection({ client, broken }: Connection): Promise<void> {
    client.release(broken);
    return Promise.resolve();
  }

  beginTransaction(connection: Connection): Promise<void> {
    return connection.run('begin');
  }

  commitTransaction(connection: Connection): Promise<void> {
    return connection.run('commit');
  }

  /** Closing the link rolls back too, and leaves the first error as the one that is thrown. */
  rollbackTransaction(connection: Connection): Promise<void> {
    return connection.run('rollback').catch((error: unknown) => {
      connection.broken ??= toStorageError(error);
    });
  }

  destroy(): Promise<void> {
    return this.pool.end();
  }
}

/** A pool of connections. Each use of one waits for `permission`, and fails if that does. */
export function postgresDialect(config: pg.PoolConfig, permission?: () => Promise<void>): Dialect {
  return {
    createDriver: () => new PoolDriver(config, permission),
    createAdapter: () => new PostgresAdapter(),
    createQueryCompiler: () => new TypedNumbersCompiler(),
    createIntrospector: (db) => new PostgresIntrospector(db),
  };
}
