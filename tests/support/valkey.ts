import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Daemon, findProgram, freePort } from './daemon.ts';

/** A real Valkey, or else Redis, on a free loopback port. It keeps nothing across a stop. */
export class ValkeyServer {
  readonly password = randomBytes(12).toString('hex');
  readonly port: number;
  private readonly folder = mkdtempSync(join(tmpdir(), 'fairground-valkey-'));
  private readonly daemon: Daemon;

  private constructor(program: string, port: number) {
    this.port = port;
    const args = ['--bind', '127.0.0.1', '--port', `${port}`, '--requirepass', this.password, '--save', ''];
    this.daemon = new Daemon(program, args, /Ready to accept connections/, { cwd: this.folder });
  }

  static async start() {
    const program = findProgram(['valkey-server', 'redis-server'], 'VALKEY_BIN');
    const server = new ValkeyServer(program, await freePort());
    await server.start();
    return server;
  }

  get url() {
    return `redis://:${this.password}@127.0.0.1:${this.port}`;
  }

  get pid() {
    return this.daemon.pid;
  }

  /** Starts it again after `stop`, on the same port. */
  start() {
    return this.daemon.start();
  }

  stop() {
    return this.daemon.stop('SIGKILL');
  }

  async dispose() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
