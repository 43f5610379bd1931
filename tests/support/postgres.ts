import { execFile, execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { Daemon, findProgram, freePort } from './daemon.ts';

const DEBIAN = '/usr/lib/postgresql';

function programFolder() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = versions.map((version) => join(DEBIAN, version, 'bin'));
  return dirname(findProgram(['initdb'], 'POSTGRES_BIN', folders));
}

/** PostgreSQL and PgBouncer will not run as root. */
export function unprivileged() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

/** Runs one statement on a connection of its own, and gives the rows. */
export async function queryPostgres(url: string, sql: string, values: unknown[] = []) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql, values).finally(() => client.end())).rows;
}

/** Makes an empty database on the server that `serverUrl` leads to, and gives its URL. */
export async function createDatabase(serverUrl: string) {
  const name = `arcade_${randomBytes(6).toString('hex')}`;
  await queryPostgres(serverUrl, `create database ${name}`);
  return new URL(name, serverUrl).href;
}

/** A real PostgreSQL, 15 or newer, on a free loopback port and in a folder of its own. */
export class PostgresServer {
  readonly password = randomBytes(12).toString('hex');
  port = 0;
  private readonly folder = mkdtempSync(join(tmpdir(), 'fairground-postgres-'));
  private daemon: Daemon | undefined;

  static async start() {
    const server = new PostgresServer();
    try {
      await server.create();
      await server.start();
    } catch (error) {
      await server.dispose();
      throw error;
    }
    return server;
  }

  /** Of the database that is there from the start. A test takes one of its own, from `createDatabase`. */
  get url() {
    return `postgres://fairground:${this.password}@127.0.0.1:${this.port}/postgres`;
  }

  createDatabase() {
    return createDatabase(this.url);
  }

  /** Starts it again after `stop`, on the same port and data. */
  async start() {
    await this.daemon?.start();
  }

  /** Drops every connection. After a `crash`, the next start recovers from the write-ahead log. */
  async stop(how: 'shutdown' | 'crash' = 'shutdown') {
    await this.daemon?.stop(how === 'crash' ? 'SIGQUIT' : 'SIGINT');
  }

  async dispose() {
    await this.stop('crash');
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async create() {
    const programs = programFolder();
    const user = unprivileged();
    const options = { ...user, cwd: this.folder, env: { ...process.env, LC_ALL: 'C' } };
    writeFileSync(join(this.folder, 'password'), this.password, { mode: 0o600 });
    if (user) for (const name of ['.', 'password']) chownSync(join(this.folder, name), user.uid, user.gid);
    // Text sorts as in English, as in most real databases, and so unlike in SQLite.
    const text = ['--encoding=UTF8', '--locale-provider=icu', '--icu-locale=en-US'];
    const access = ['--username=fairground', '--pwfile=password', '--auth=scram-sha-256'];
    await promisify(execFile)(join(programs, 'initdb'), ['data', '--no-sync', ...text, ...access], options);

    this.port = await freePort();
    // The tests kill processes, never the machine, so nothing has to reach the disk itself.
    const settings = [
      `port=${this.port}`,
      'listen_addresses=127.0.0.1',
      'unix_socket_directories=',
      'max_connections=300',
      'fsync=off',
    ];
    const args = ['-D', 'data', ...settings.flatMap((setting) => ['-c', setting])];
    this.daemon = new Daemon(join(programs, 'postgres'), args, /ready to accept connections/, options);
  }
}
