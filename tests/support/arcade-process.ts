import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const FAIRGROUND = fileURLToPath(new URL('../../dist/fairground.js', import.meta.url));

export const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=100 --max-semi-space-size=4' };

/** The built `fairground serve`, on free loopback ports and a data folder of its own. */
export class ArcadeProcess {
  readonly dataDir = mkdtempSync(join(tmpdir(), 'fairground-'));
  /** Ends in a slash. */
  url = '';
  port = 0;
  linePort = 0;
  /** All that the server has printed, logs included. */
  output = '';
  private child: ChildProcess | undefined;
  readonly flags: string[];

  /** It is not running until `restart`. */
  constructor(flags: string[]) {
    this.flags = flags;
  }

  static async start(...flags: string[]) {
    const arcade = new ArcadeProcess(flags);
    await arcade.restart();
    return arcade;
  }

  get pid() {
    return this.child?.pid;
  }

  /** Starts it again after `kill`, on the same ports and data, and with these further variables. */
  async restart(env: Record<string, string> = {}) {
    const ports = ['--port', String(this.port), '--line-port', String(this.linePort)];
    const args = [
      FAIRGROUND,
      'serve',
      '--host',
      '127.0.0.1',
      '--data-dir',
      this.dataDir,
      ...ports,
      ...this.flags,
    ];
    const child = (this.child = spawn(process.execPath, args, {
      stdio: ['ignore', 'pipe', 'pipe'],
      // A backup is a process of its own, which only its own tests need.
      env: { ...process.env, FAIRGROUND_BACKUP_DIR: 'off', ...env },
    }));
    child.stderr.on('data', (chunk) => (this.output += chunk));
    let banner = '';
    await new Promise<void>((resolve, reject) => {
      child.once('exit', () => reject(new Error(`The server did not start: ${this.output}`)));
      child.stdout.on('data', (chunk) => {
        this.output += chunk;
        banner += chunk;
        if (/Ctrl-C/.test(banner)) resolve();
      });
    });
    this.url = /is open at (\S+)/.exec(banner)?.[1] ?? '';
    this.port = Number(new URL(this.url).port);
    this.linePort = Number(/line port is (\d+)/.exec(banner)?.[1] ?? 0);
  }

  /** Resolves with the exit code. */
  async kill(signal: NodeJS.Signals = 'SIGKILL') {
    const { child } = this;
    if (child && child.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, 'exit');
    }
    return child?.exitCode;
  }

  async dispose() {
    await this.kill();
    rmSync(this.dataDir, { recursive: true, force: true });
  }
}
