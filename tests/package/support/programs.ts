import { execFile, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';

export const CHECKOUT = fileURLToPath(new URL('../../..', import.meta.url));

/** A program and its first arguments. */
export type CommandLine = [program: string, ...args: string[]];

interface Options {
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
}

/** As in a user's shell: without the settings and the PATH that `npm run` and the test runner hand down. */
function shellEnvironment(extra: Options['env']) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_|FAIRGROUND_|NODE_ENV$)/.test(name),
  );
  const PATH = process.env.PATH?.replace(/[^:]*node_modules[^:]*:/g, '');
  return { ...Object.fromEntries(inherited), PATH, ...extra };
}

/** Rejects, with the program's errors, unless it exits with 0. */
export function run([program, ...args]: CommandLine, { cwd, env, input }: Options = {}) {
  const running = promisify(execFile)(program, args, {
    cwd,
    env: shellEnvironment(env),
    maxBuffer: Infinity,
  });
  running.child.stdin?.on('error', () => undefined).end(input);
  return running;
}

/** Starts a server, and waits for its banner. It is stopped with the test, at the latest. */
export async function serve([program, ...args]: CommandLine, { cwd, env }: Options = {}) {
  // A process group of its own, since npm and buildah each put a process in between.
  const options = { cwd, env: shellEnvironment(env), detached: true } satisfies SpawnOptions;
  const child = spawn(program, args, options);
  const closed = once(child, 'close');
  let output = '';
  await new Promise<void>((resolve, reject) => {
    closed.then(() => reject(new Error(`The server did not start:\n${output}`)), reject);
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => /Ctrl-C/.test((output += chunk)) && resolve());
    }
  });
  async function stop() {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
    await closed;
  }
  onTestFinished(stop);
  const url = new URL(/is open at (\S+)/.exec(output)?.[1] ?? '');
  return { url: url.href, output, stop };
}

/** Loads the page and its script, plays a throw with `fairground`, and verifies the match. Gives its record's address. */
export async function expectPlayable(url: string, fairground: CommandLine) {
  const page = await (await fetch(`${url}play/rps`)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)?.[1] ?? 'no-script', url));
  expect(script.headers.get('content-type')).toContain('javascript');
  expect(script.status).toBe(200);

  const { stdout } = await run([...fairground, 'rps', '--server', url], { input: 'Ann\nrock\n' });
  expect(stdout).toContain('Round 1: Ann throws ROCK');
  const record = /Record: (\S+)/.exec(stdout)?.[1] ?? '';
  expect((await run([...fairground, 'verify', record])).stdout).toContain('The record holds');
  return record;
}
