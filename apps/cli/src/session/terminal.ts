import { once } from 'node:events';
import { fstatSync } from 'node:fs';
import { clearLine, createInterface, cursorTo, type Interface } from 'node:readline';
import { cleanText, LIMITS, nameSchema, parseOrRefuse } from '@fairground/protocol';
import { Failure, type TextTerminal } from 'fairground/game';
import { reportFailure } from '../common/failure.ts';
import { readLines } from './lines.ts';

/** How long a stopped client has to leave its room and print its summary. */
const WIND_DOWN_MS = 3000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Keeps indents and columns, but nothing that moves the cursor or starts another line. */
function printable(line: string): string {
  return line.replace(/[^ ]+/g, cleanText);
}

/** Resolves with undefined as soon as one of the signals aborts. */
function unlessAborted<Value>(promise: Promise<Value>, signals: AbortSignal[]): Promise<Value | undefined> {
  if (signals.some(({ aborted }) => aborted)) return Promise.resolve(undefined);
  return new Promise((resolve, reject) => {
    const finish = (value?: Value): void => {
      for (const signal of signals) signal.removeEventListener('abort', abort);
      resolve(value);
    };
    const abort = (): void => finish();
    for (const signal of signals) signal.addEventListener('abort', abort);
    promise.then(finish, reject);
  });
}

/** Standard input and output for a text client. The interface describes its methods. */
export class Terminal implements TextTerminal {
  readonly interactive = process.stdin.isTTY && process.stdout.isTTY;
  private readonly stopper = new AbortController();
  private editor: Interface | undefined;
  private lines: AsyncIterator<string> | undefined;
  /** A line that was asked for and not yet taken. It outlives a cancelled question, so none is lost. */
  private upcoming: Promise<string | undefined> | undefined;
  private prompt: string | undefined;

  constructor() {
    // The reader has gone, as `head` does.
    process.stdout.on('error', () => this.stop());
    // Under npx a Ctrl-C arrives twice, and the second must not cut the wind-down short.
    for (const signal of STOP_SIGNALS) process.on(signal, () => this.stop());
  }

  get stopped(): AbortSignal {
    return this.stopper.signal;
  }

  /** False when the input is the null device, as it is for a service or a script's background job. */
  get hasInput(): boolean {
    return process.stdin.isTTY || !fstatSync(process.stdin.fd).isCharacterDevice();
  }

  say(...lines: string[]): void {
    if (lines.length === 0) return;
    const { editor, prompt } = this;
    if (editor) this.clearPrompt();
    else if (prompt !== undefined) process.stdout.write('\n');
    process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
    if (editor) editor.prompt(true);
    else if (prompt !== undefined) process.stdout.write(prompt);
  }

  async ask(question: string, cancel?: AbortSignal): Promise<string | undefined> {
    while (!this.stopped.aborted) {
      // Otherwise fast input and a slow reader would pile the output up in memory.
      if (process.stdout.writableNeedDrain)
        await once(process.stdout, 'drain', { signal: this.stopped }).catch(() => undefined);
      this.showPrompt(`${printable(question)} `);
      const line = await this.take(cancel);
      const tooLong = line !== undefined && line.length > LIMITS.lineBytes;
      this.endPrompt(tooLong ? '' : line);
      if (!tooLong) return line;
      this.say(`An answer can be up to ${LIMITS.lineBytes} characters long.`);
    }
    return undefined;
  }

  async askName(question: string): Promise<string | undefined> {
    for (;;) {
      const line = await this.ask(question);
      if (line === undefined) return undefined;
      const name = parseOrRefuse(nameSchema, line, 'invalid_request');
      if (name.ok) return name.value;
      this.say(name.error.message);
    }
  }

  async take(cancel?: AbortSignal): Promise<string | undefined> {
    const line = await this.peek(cancel);
    if (line !== undefined) this.upcoming = undefined;
    return line;
  }

  peek(cancel?: AbortSignal): Promise<string | undefined> {
    this.upcoming ??= this.read();
    return unlessAborted(this.upcoming, cancel ? [this.stopped, cancel] : [this.stopped]);
  }

  /** Reports a failure that happened in the background, and lets the client wind down. */
  fail(message: string): void {
    reportFailure(new Failure(message));
    this.stop();
  }

  close(): void {
    this.editor?.close();
    this.stopper.abort();
    if (this.lines) process.stdin.destroy();
  }

  private stop(): void {
    this.stopper.abort();
    setTimeout(() => process.exit(), WIND_DOWN_MS).unref();
  }

  private open(): AsyncIterator<string> {
    if (!this.interactive) return readLines(process.stdin);
    const editor = createInterface({ input: process.stdin, output: process.stdout, prompt: '' });
    editor.on('SIGINT', () => this.stop());
    editor.on('close', () => (this.editor = undefined));
    this.editor = editor;
    return editor[Symbol.asyncIterator]();
  }

  private async read(): Promise<string | undefined> {
    try {
      const next = await (this.lines ??= this.open()).next();
      return next.done ? undefined : cleanText(next.value);
    } catch (error) {
      if (!this.stopped.aborted)
        this.fail(error instanceof Failure ? error.message : `The input cannot be read (${String(error)}).`);
      return undefined;
    }
  }

  private showPrompt(prompt: string): void {
    this.lines ??= this.open();
    this.prompt = prompt;
    this.editor?.setPrompt(prompt);
    if (this.editor) this.editor.prompt(true);
    else process.stdout.write(prompt);
  }

  /** A terminal has echoed the answer already. A piped one is echoed here, so that the output reads the same. */
  private endPrompt(answer: string | undefined): void {
    this.prompt = undefined;
    this.editor?.setPrompt('');
    if (this.editor) this.clearPrompt();
    else process.stdout.write(`${process.stdin.isTTY ? '' : (answer ?? '')}\n`);
  }

  private clearPrompt(): void {
    clearLine(process.stdout, 0);
    cursorTo(process.stdout, 0);
  }
}
