import { Listeners } from '@fairground/protocol';
import { randomInt } from 'node:crypto';
import pg from 'pg';
import { errorCode } from '../../common/startup-error.ts';
import { toStorageError } from './dialect.ts';
import { IN_USE, StorageError } from '../../common/storage-error.ts';
import type { ProcessLock } from '../tables.ts';

/** Keys of advisory locks, which each database has to itself. The first is "fair" in ASCII. */
export const LOCKS = { space: 0x66616972, server: 1, migration: 2 } as const;
/** Each process draws a key of its own from this range. */
const PROCESS_KEYS = { from: 1000, to: 2 ** 31 };

const LOCK_NOT_AVAILABLE = '55P03';
/** PostgreSQL needs a moment to notice that the last server has died. */
const WAIT_MS = 1500;
/** So that the lock of a machine that vanished is dropped in about ten seconds, not two hours. */
const KEEPALIVE =
  'set tcp_keepalives_idle = 4; set tcp_keepalives_interval = 2; set tcp_keepalives_count = 3';
/** A pooler or a firewall may close a connection that is idle. */
const PING_EVERY_MS = 5000;

export interface SessionConfig extends pg.ClientConfig {
  /** Prepares each new connection. A pool waits for it. */
  onConnect: (client: pg.ClientBase) => Promise<unknown>;
}

/**
 * Keeps other servers off a database. The nodes of a cluster share it. It lives as long as a connection of its own,
 * which holds the process's lock too.
 */
export class ServerLock implements ProcessLock {
  readonly key = randomInt(PROCESS_KEYS.from, PROCESS_KEYS.to);
  readonly losses = new Listeners<void>();
  private holder: Promise<pg.Client> | undefined;

  constructor(
    private readonly config: SessionConfig,
    private readonly shared: boolean,
  ) {}

  /** Resolves at once while the lock is held. After an outage it takes the lock again. */
  async hold(): Promise<void> {
    if (!this.holder) {
      const forget = (): void => {
        if (this.holder !== holder) return;
        this.holder = undefined;
        this.losses.emit();
      };
      const holder: Promise<pg.Client> = (this.holder = this.take(forget));
      holder.catch(forget);
    }
    await this.holder;
  }

  async release(): Promise<void> {
    const client = await this.holder?.catch(() => undefined);
    // Closing is not awaited, since a database that hangs never answers.
    void client?.end();
  }

  private async take(onLost: () => void): Promise<pg.Client> {
    const client = new pg.Client(this.config);
    client.on('error', onLost).on('end', onLost);
    try {
      await client.connect();
      await this.config.onConnect(client);
      await client.query(`${KEEPALIVE}; set lock_timeout = ${WAIT_MS}`);
      await client.query(`select pg_advisory_lock${this.shared ? '_shared' : ''}($1, $2)`, [
        LOCKS.space,
        LOCKS.server,
      ]);
      // Shared, so that it can be taken again before PostgreSQL has noticed the end of the last connection.
      await client.query('select pg_advisory_lock_shared($1, $2)', [LOCKS.space, this.key]);
      const pinging = setInterval(() => void client.query('').catch(() => undefined), PING_EVERY_MS).unref();
      client.on('end', () => clearInterval(pinging));
      return client;
    } catch (error) {
      void client.end();
      if (errorCode(error) !== LOCK_NOT_AVAILABLE) throw toStorageError(error);
      throw new StorageError('Another server is using the database', IN_USE);
    }
  }
}
