import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { scripts } from '../../package.json';
import { FAIRGROUND } from '../../tests/support/arcade-process.ts';

/** What `npm start` gives Node. */
const NODE_FLAGS = scripts.start.split(' ').filter((word) => word.startsWith('--'));
const PROBE = new URL('probe.js', import.meta.url).href;

/** The CPU time and resident bytes are the whole process's, with every thread. The heap is the main thread's. */
const readingSchema = z.object({
  atMs: z.number(),
  cpuMs: z.number(),
  rss: z.number(),
  heap: z.number(),
  sentBytes: z.number(),
});
export type Reading = z.infer<typeof readingSchema>;

interface ExtraFlags {
  nodeFlags?: string[];
  flags?: string[];
}

function serveArgs(folder: string, { nodeFlags = [], flags = [] }: ExtraFlags): string[] {
  const where = ['--host', '127.0.0.1', '--port', '0', '--line-port', 'off', '--data-dir', folder];
  return [...NODE_FLAGS, ...nodeFlags, FAIRGROUND, 'serve', ...where, ...flags, '--log-level', 'warn'];
}

/** A server on a free loopback port, run by the same Node as the benchmark, with probe.js in it. */
export class MeasuredServer {
  url = '';
  private readonly child: ChildProcess;
  private readonly exited: Promise<unknown>;

  private constructor(
    args: string[],
    private readonly folder?: string,
  ) {
    const profiles = process.env.BENCH_PROFILES;
    const flags = profiles ? ['--cpu-prof', '--cpu-prof-dir', profiles] : [];
    this.child = spawn(process.execPath, ['--import', PROBE, ...flags, ...args], {
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
      env: { ...process.env, NODE_ENV: 'production' },
    });
    this.exited = once(this.child, 'exit');
  }

  static async start(args: string[], folder?: string): Promise<MeasuredServer> {
    const server = new MeasuredServer(args, folder);
    server.url = await server.unlessGone(
      new Promise<string>((resolve) => {
        server.child.stdout?.on('data', (text) => {
          const [, url] = /is open at (\S+)/.exec(String(text)) ?? [];
          if (url) resolve(url);
        });
      }),
    );
    return server;
  }

  /** As shipped, storage and recording included. Only the rate limits are off, since all clients share an address. */
  static startFairground(): Promise<MeasuredServer> {
    const folder = mkdtempSync(join(tmpdir(), 'fairground-'));
    return this.start(serveArgs(folder, { flags: ['--no-rate-limit'] }), folder);
  }

  /** On a data folder that outlives it. */
  static serve(folder: string, extras: ExtraFlags): Promise<MeasuredServer> {
    return this.start(serveArgs(folder, extras));
  }

  /** `collect` runs the garbage collector first, so that the heap is what is really held. */
  async read(collect: boolean = false): Promise<Reading> {
    // If it has died, the next line says so.
    this.child.send({ collect }, () => undefined);
    const answer: unknown[] = await this.unlessGone(once(this.child, 'message'));
    return readingSchema.parse(answer[0]);
  }

  async stop(): Promise<void> {
    if (this.child.connected) this.child.disconnect();
    await this.exited;
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }

  private unlessGone<Value>(work: Promise<Value>): Promise<Value> {
    return Promise.race([work, this.exited.then(() => Promise.reject(new Error('A server has stopped.')))]);
  }
}
