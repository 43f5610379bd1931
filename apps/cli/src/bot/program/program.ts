import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { cleanText, LIMITS, type Reply } from '@fairground/protocol';
import { readLines } from '../../session/lines.ts';
import type { Terminal } from '../../session/terminal.ts';
import * as advice from './advice.ts';
import { kill, launch } from './launch.ts';

/** A first answer may take this many timeouts, since it includes starting up, and for Java compiling. */
const START_TIMEOUTS = 3;
const SLOW_START_MS = 4000;
/** How long a bot has to end by itself once its input is closed, or for its last output to arrive once it has ended. */
const EXIT_GRACE_MS = 500;
/** How many skipped lines are shown in a run. A bot that prints one on every turn would bury the results. */
const SHOWN_LINES = 20;
const LINE_ENDS = [0x0a, 0x0d];

/** Whoever runs a program. A failure stops it. */
export type Supervisor = Pick<Terminal, 'stopped' | 'say' | 'fail'>;

export interface ProgramSetup<Answer> {
  command: readonly string[];
  /** The one-file runner, which can load TypeScript. */
  runner: URL;
  timeoutMs: number;
  /** Gets each line that it prints besides its answers, on either output. */
  onPrinted?: (line: string) => void;
  /** A refusal's message goes on from "The line is ...". */
  parse: (line: string) => Reply<{ answer: Answer }>;
}

/** A running bot: one line in, one answer out. Whatever goes wrong with it fails the terminal, with advice. */
export class Program<Answer> {
  private readonly child: ChildProcess;
  private readonly exited: Promise<unknown>;
  private waiting: ((answer?: Answer) => void) | undefined;
  private sent: string | undefined;
  private answers = 0;
  private rejected: string | undefined;
  private skippedInARow = 0;
  private skipped = 0;
  private unended: Buffer = Buffer.alloc(0);
  private stopping = false;

  constructor(
    private readonly terminal: Supervisor,
    private readonly setup: ProgramSetup<Answer>,
  ) {
    const { command, runner, onPrinted } = setup;
    const child = (this.child = launch(command, runner, onPrinted !== undefined));
    if (onPrinted && child.stderr) {
      child.stderr.pipe(process.stderr, { end: false });
      createInterface({ input: child.stderr }).on('line', onPrinted);
    }
    process.once('exit', this.kill);
    terminal.stopped.addEventListener('abort', () => this.waiting?.());
    // A bot that has ended is reported by its exit, not by the write that found it gone.
    child.stdin?.on('error', () => undefined);
    const read = this.read();
    this.exited = new Promise((resolve) => child.once('exit', resolve).once('error', resolve));
    child.on('error', (error: NodeJS.ErrnoException) =>
      this.fail(advice.cannotStart(command[0] ?? '', error.code ?? error.message)),
    );
    child.once('exit', (code, signal) => {
      // On Windows a Ctrl-C reaches the bot too, and may end it just before the runner hears of it.
      const settled = process.platform === 'win32' ? [] : [read];
      void Promise.race([...settled, sleep(EXIT_GRACE_MS, undefined, { ref: false })]).then(() =>
        this.fail(advice.ended({ command, code, signal, answers: this.answers, sent: this.sent })),
      );
    });
  }

  /** False if the command could not be started, which has by then been reported. */
  async started(): Promise<boolean> {
    if (this.child.pid === undefined) await this.exited;
    return !this.terminal.stopped.aborted;
  }

  /** Gives it a moment with no input, in which one that cannot start ends by itself. That is reported as any failure is. */
  async settle(ms: number): Promise<void> {
    await sleep(ms, undefined, { signal: this.terminal.stopped }).catch(() => undefined);
  }

  /** Sends a line and waits for its answer. Undefined once the terminal has stopped. One at a time. */
  ask(line: string): Promise<Answer | undefined> {
    if (this.terminal.stopped.aborted) return Promise.resolve(undefined);
    const isFirst = this.sent === undefined;
    const ms = this.setup.timeoutMs * (isFirst ? START_TIMEOUTS : 1);
    this.sent = line;
    this.rejected = undefined;
    return new Promise((resolve) => {
      const deadline = setTimeout(() => {
        const rest = cleanText(this.unended.toString());
        // After a line that was no answer, an unended one is likely just the next prompt.
        const unended = this.rejected && !this.setup.parse(rest).ok ? '' : rest;
        this.fail(advice.stalled({ ms, sent: line, unended, rejected: this.rejected }));
      }, ms);
      const slow = `Waiting for your bot's first answer, for up to ${ms / 1000} s ...`;
      const notice = isFirst ? setTimeout(() => this.terminal.say(slow), SLOW_START_MS) : undefined;
      this.waiting = (answer) => {
        clearTimeout(deadline);
        clearTimeout(notice);
        this.waiting = undefined;
        resolve(answer);
      };
      this.child.stdin?.write(`${line}\n`);
    });
  }

  /** Closes its input, so that it can save what it has learnt, and ends it if it stays. */
  async stop(): Promise<void> {
    this.stopping = true;
    this.waiting?.();
    this.child.stdin?.end();
    await Promise.race([this.exited, sleep(EXIT_GRACE_MS, undefined, { ref: false })]);
    process.off('exit', this.kill);
    this.kill();
    this.child.stdout?.destroy();
  }

  private readonly kill = (): void => kill(this.child);

  private fail(message: string): void {
    if (this.stopping || this.terminal.stopped.aborted) return;
    // Otherwise it would print a broken-pipe error of its own after the advice.
    this.kill();
    this.terminal.fail(message);
  }

  /** Passes the output on, and keeps what has come since its last line end. */
  private async *trackLineEnd(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      const end = Math.max(...LINE_ENDS.map((byte) => chunk.lastIndexOf(byte)));
      this.unended = end < 0 ? Buffer.concat([this.unended, chunk]) : chunk.subarray(end + 1);
      if (this.unended.length > LIMITS.botLineBytes) return this.fail(advice.ENDLESS_LINE);
      yield chunk;
    }
  }

  private async read(): Promise<void> {
    if (!this.child.stdout) return;
    try {
      for await (const line of readLines(this.trackLineEnd(this.child.stdout))) {
        if (!this.stopping && !this.terminal.stopped.aborted) this.handleLine(cleanText(line));
        else if (++this.skippedInARow > LIMITS.botSkippedLines) return;
      }
    } catch (error) {
      this.fail(`Your bot's output cannot be read (${String(error)}).`);
    }
  }

  private handleLine(line: string): void {
    const parsed = this.setup.parse(line);
    if (!parsed.ok) return this.skip(line, `${advice.quote(line)}, which is ${parsed.error.message}`);
    if (!this.waiting) return this.fail(advice.unasked(line));
    this.answers++;
    this.skippedInARow = 0;
    this.waiting(parsed.answer);
  }

  private skip(line: string, reason: string): void {
    if (++this.skippedInARow >= LIMITS.botSkippedLines) return this.fail(advice.flooded(line));
    if (line === '') {
      this.rejected ??= reason;
      return;
    }
    this.rejected = reason;
    this.setup.onPrinted?.(line);
    if (++this.skipped === 1) this.terminal.say(`Your bot printed ${reason}`, advice.DEBUG_ADVICE);
    else if (this.skipped <= SHOWN_LINES) this.terminal.say(`Skipped: ${advice.quote(line)}`);
    if (this.skipped === SHOWN_LINES) this.terminal.say('Further skipped lines are not shown.');
  }
}
