import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { portOf } from '../../apps/server/src/common/listening.ts';

/** The first of `names` in the folder that `variable` names, or else on the PATH or in `folders`. */
export function findProgram(names: string[], variable: string, folders: string[] = []) {
  const given = process.env[variable];
  const places = given ? [given] : [...(process.env.PATH ?? '').split(delimiter), ...folders];
  const found = names.flatMap((name) => places.map((place) => join(place, name))).find(existsSync);
  if (!found) {
    throw new Error(
      `These tests need ${names.join(' or ')}. Install it, or set ${variable} to the folder that holds it.`,
    );
  }
  return found;
}

/** For a server that cannot be told to take port 0. */
export async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const port = portOf(server);
  await once(server.close(), 'close');
  return port;
}

/** Another project's server, as a child process that can be stopped and started again. */
export class Daemon {
  /** All that it has printed since it last started. */
  output = '';
  private child: ChildProcess | undefined;
  private readonly command: [program: string, args: string[], options: SpawnOptions];
  private readonly ready: RegExp;

  constructor(program: string, args: string[], ready: RegExp, options: SpawnOptions = {}) {
    this.command = [program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] }];
    this.ready = ready;
  }

  get pid() {
    return this.child?.pid;
  }

  /** Resolves once it has printed that it is ready. */
  start() {
    const child = (this.child = spawn(...this.command));
    this.output = '';
    return new Promise<void>((resolve, reject) => {
      child.once('error', reject);
      child.once('close', () => reject(new Error(`${this.command[0]} did not start:\n${this.output}`)));
      for (const stream of [child.stdout, child.stderr])
        stream?.on('data', (chunk) => this.ready.test((this.output += chunk)) && resolve());
    });
  }

  async stop(signal: NodeJS.Signals) {
    const { child } = this;
    if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    // A frozen process takes its signal only when it runs again.
    child.kill('SIGCONT');
    await once(child, 'exit');
  }
}
