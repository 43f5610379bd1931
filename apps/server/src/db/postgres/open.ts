import { cleanText } from '@fairground/protocol';
import { Kysely, sql } from 'kysely';
import pg from 'pg';
import { errorCode, StartupError } from '../../common/startup-error.ts';
import { migrate } from '../migrate.ts';
import { postgresDialect } from './dialect.ts';
import { LOCKS, ServerLock, type SessionConfig } from './lock.ts';
import { IN_USE } from '../../common/storage-error.ts';
import type { Database, Db, Tables } from '../tables.ts';

const CONNECT_MS = 5000;
/** A frozen node's row locks must be released by the time its lease runs out. */
const IDLE_IN_TRANSACTION_MS = 2500;
/** The database gets this long to report its own time-out, before it is taken for dead. */
const ANSWER_MS = 1000;
const IDLE_CONNECTION_MS = 60_000;

/** Each kind of work has connections of its own, so that none queues behind another. */
const POOLS = {
  writer: { max: 5, statementMs: 5000 },
  reader: { max: 5, statementMs: 15_000 },
  urgent: { max: 2, statementMs: 1500 },
};

function connectionTo(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    application_name: 'fairground',
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: CONNECT_MS,
  };
}

/** The limits are set by statements, since a pooler such as PgBouncer refuses them as start-up parameters. */
function limitedTo(url: string, statementMs: number): SessionConfig {
  const limits = `set statement_timeout = ${statementMs}; set idle_in_transaction_session_timeout = ${IDLE_IN_TRANSACTION_MS}`;
  return {
    ...connectionTo(url),
    connectionTimeoutMillis: statementMs + ANSWER_MS,
    query_timeout: statementMs + ANSWER_MS,
    onConnect: (client) => client.query(limits),
  };
}

/** Names the database without its password. The driver reads the address's options and certificate files here. */
export function describePostgres(url: string): string {
  try {
    const { host, port, database } = new pg.Client(url);
    return `the PostgreSQL database "${database}" at ${host}:${port}`;
  } catch (error) {
    const cause = cleanText(error instanceof Error ? error.message : String(error));
    throw new StartupError(
      `Cannot use the options of --database-url (${cause}). Check them, and the files that they name.`,
    );
  }
}

export function explainPostgres(error: unknown, url: string): StartupError {
  if (error instanceof StartupError) return error;
  const place = describePostgres(url);
  const code = errorCode(error);
  const cause = cleanText(error instanceof Error ? error.message : String(error));
  if (code === IN_USE) {
    return new StartupError(
      `Another server is using ${place}. Stop it, or give every server the same --redis-url to run them as a cluster.`,
    );
  }
  if (code === '28P01' || cause.startsWith('SASL'))
    return new StartupError(`The user or password for ${place} is wrong. Check --database-url.`);
  if (code === '3D000')
    return new StartupError(`Cannot find ${place}. Create it with createdb, or check --database-url.`);
  if (code === '42501')
    return new StartupError(`The user has too few rights in ${place} (${cause}). Make it the owner.`);
  // PostgreSQL's own codes have five characters, and none starts with E as the system's do.
  if (/^[^E]\w{4}$/.test(code)) return new StartupError(`Cannot use ${place} (${cause}).`);
  return new StartupError(`Cannot reach ${place} (${cause}). Start it, or check --database-url.`);
}

/** Runs work on one connection with no time limits, for migrations and backups. */
export async function withPostgres<Result>(url: string, work: (db: Db) => Promise<Result>): Promise<Result> {
  const db = new Kysely<Tables>({ dialect: postgresDialect({ ...connectionTo(url), max: 1 }) });
  try {
    return await db.connection().execute(async (connection) => {
      const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(connection);
      if (rows[0]?.server_encoding !== 'UTF8') {
        throw new StartupError(
          `Not every name can be stored in ${describePostgres(url)}. Create it with --encoding UTF8.`,
        );
      }
      return work(connection);
    });
  } finally {
    await db.destroy();
  }
}

export function serverLock(url: string, shared: boolean): ServerLock {
  return new ServerLock(limitedTo(url, POOLS.writer.statementMs), shared);
}

/** Locks and migrates the database. Only the nodes of a cluster may share one. */
export async function openPostgres(url: string, isClusterNode: boolean): Promise<Database> {
  const lock = serverLock(url, isClusterNode);
  try {
    await lock.hold();
    await withPostgres(url, async (db) => {
      // Kysely's own lock comes too late: it first creates its tables, which two nodes cannot do at once.
      await sql`select pg_advisory_lock(${sql.lit(LOCKS.space)}, ${sql.lit(LOCKS.migration)})`.execute(db);
      await migrate(db, describePostgres(url));
    });
  } catch (error) {
    await lock.release();
    throw explainPostgres(error, url);
  }

  const pool = ({ max, statementMs }: typeof POOLS.writer, permission?: () => Promise<void>): Db => {
    const config = { ...limitedTo(url, statementMs), max, idleTimeoutMillis: IDLE_CONNECTION_MS };
    return new Kysely<Tables>({ dialect: postgresDialect(config, permission) });
  };
  // Another server may have taken the database during an outage, so nothing is written without the lock.
  const writer = pool(POOLS.writer, () => lock.hold());
  const urgent = pool(POOLS.urgent, () => lock.hold());
  const reader = pool(POOLS.reader);
  return {
    engine: 'postgres',
    writer,
    reader,
    urgent,
    processLock: lock,
    explain: (error) => explainPostgres(error, url),
    async checkWritable() {
      // It changes nothing, but a standby or a read-only database refuses it.
      await sql`delete from rooms where false`.execute(writer);
    },
    async close() {
      await Promise.all([writer, reader, urgent].map((db) => db.destroy()));
      await lock.release();
    },
  };
}
