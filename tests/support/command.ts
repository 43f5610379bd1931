import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import { FAIRGROUND } from './arcade-process.ts';

/** The built `fairground`, running with its input held open. It is ended with the test. */
export class RunningCommand {
  stdout = '';
  stderr = '';
  readonly child;
  private readonly closed;

  constructor(args: string[], env: Record<string, string> = {}, { script = FAIRGROUND, cwd = '.' } = {}) {
    this.child = spawn(process.execPath, [script, ...args], { cwd, env: { ...process.env, ...env } });
    this.child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    // A command may end without reading all of its input.
    this.child.stdin.on('error', () => undefined);
    this.closed = once(this.child, 'close');
    onTestFinished(() => void this.child.kill('SIGKILL'));
  }

  type(...lines: string[]) {
    this.child.stdin.write(lines.map((line) => `${line}\n`).join(''));
  }

  /** Waits for the output to match, and gives the first group. */
  async sees(pattern: RegExp) {
    await expect.poll(() => this.stdout).toMatch(pattern);
    return pattern.exec(this.stdout)?.[1] ?? '';
  }

  async exit() {
    const [code] = await this.closed;
    return { code, stdout: this.stdout, stderr: this.stderr };
  }
}

/** Runs the built `fairground` to its end, with this piped in. */
export function runCommand(args: string[], input: string | Buffer = '', env: Record<string, string> = {}) {
  const command = new RunningCommand(args, env);
  command.child.stdin.end(input);
  return command.exit();
}
