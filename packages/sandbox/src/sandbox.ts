import { RulesError } from '@fairground/engine';
import { cleanText, keyedHash, LIMITS } from '@fairground/protocol';
import type { QuickJSContext, QuickJSHandle, QuickJSWASMModule } from 'quickjs-emscripten-core';
import { explain, PRELUDE, TOO_DEEP, TOO_SLOW } from './advice.ts';
import { prepareEngine, takeEngine } from './engines.ts';
import { locate, type Script } from './package-file.ts';
import { noteKeptWaiting, patience, startStopwatch, TimedOut, withinTime } from './time-limit.ts';

const SCRIPT_NAME = 'rules.js';
/** Small enough that QuickJS notices endless recursion before Node's own stack is full. */
const STACK_BYTES = 200_000;
/** QuickJS looks at the time only between statements. A call that is stuck inside one is cut off at this multiple of its limit. */
const CUT_OFF = 1.6;
/** QuickJS asks whether to stop every 10,000 steps. A call that has done so few was kept waiting, and is not slow. */
const LEAST_POLLS = 3;
const ATTEMPTS = 3;
const MAX_TEXT_LENGTH = { message: 400, stack: 200_000, log: 2000, hashed: 1000 };
/** QuickJS throws null when it has no memory left for this error itself. */
const OUT_OF_MEMORY = ['InternalError', 'out of memory'] as const;

interface Instance {
  context: QuickJSContext;
  /** The script's `call` function. */
  entry: QuickJSHandle;
}

export interface SandboxSettings {
  /** Processor time for one call. */
  callMs?: number;
  /** Gets what the rules print with `console.log`. */
  onLog?: (line: string) => void;
}

/** Runs one untrusted script in QuickJS, with no I/O, and with limits on time, memory and output. */
export class Sandbox {
  /** The processor time that the last call is charged, which is less than it took if the machine is overloaded. */
  lastMs = 0;
  private instance: Instance | undefined;
  private readonly callMs: number;
  private elapsedMs = (): number => 0;
  private polls = 0;
  private allowedMs = 0;

  constructor(
    private readonly script: Script,
    private readonly settings: SandboxSettings = {},
  ) {
    this.callMs = settings.callMs ?? LIMITS.gameCallMs;
  }

  /** Runs the script's top level. Rejects with a `RulesError` if that fails. */
  async load(): Promise<void> {
    try {
      while (!this.instance) {
        const engine = takeEngine();
        if (!engine) await prepareEngine();
        else this.instance = this.limit(() => this.start(engine));
      }
    } finally {
      // The next engine is needed as soon as this one fails or is cut off.
      await prepareEngine();
    }
  }

  /** Calls the script, and reads its answer, both within the time limit. It throws only a `RulesError`. */
  call<Result>(args: readonly string[], maxLength: number, read: (answer: string) => Result): Result {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const engine = this.instance ? undefined : takeEngine();
      if (!this.instance && !engine) break;
      if (engine) this.instance = this.limit(() => this.start(engine));
      const { instance } = this;
      const outcome =
        instance && this.limit(() => ({ result: read(this.invoke(instance, args, maxLength)) }));
      if (outcome) return outcome.result;
    }
    throw new RulesError('The server was too busy to run the rules.');
  }

  /** Runs the script's top level again, so that its variables are as after a restart. */
  runAgain(): void {
    const { instance } = this;
    if (!instance) return;
    instance.entry.dispose();
    this.instance = this.limit(() => this.runScript(instance.context));
  }

  /** Undefined if the task was cut off only because this process was kept waiting. It may then be tried again. */
  private limit<Result>(task: () => Result): Result | undefined {
    this.elapsedMs = startStopwatch();
    this.polls = 0;
    this.allowedMs = this.callMs * patience();
    try {
      return withinTime(this.allowedMs * CUT_OFF, task);
    } catch (error) {
      if (error instanceof RulesError) throw error;
      // The engine was stopped in the middle of its own work.
      this.instance = undefined;
      if (!(error instanceof TimedOut))
        throw new RulesError(error instanceof RangeError ? TOO_DEEP : 'The rules crashed their sandbox.', {
          cause: error,
        });
      if (this.elapsedMs() >= this.allowedMs) throw new RulesError(TOO_SLOW);
      noteKeptWaiting();
      return undefined;
    } finally {
      this.lastMs = (this.elapsedMs() * this.callMs) / this.allowedMs;
    }
  }

  private start(engine: QuickJSWASMModule): Instance {
    const runtime = engine.newRuntime({ maxStackSizeBytes: STACK_BYTES });
    runtime.setInterruptHandler(() => ++this.polls >= LEAST_POLLS && this.elapsedMs() > this.allowedMs);
    const context = runtime.newContext();
    const { onLog } = this.settings;
    const text = (handle: QuickJSHandle | undefined, maxLength: number): string =>
      (handle && readText(context, handle, maxLength)) ?? '';
    const offer = (name: string, run: (...args: QuickJSHandle[]) => QuickJSHandle | undefined): void =>
      context.newFunction(name, run).consume((handle) => context.setProp(context.global, name, handle));
    offer('hostHash', (seed, message) => {
      const hash = keyedHash(text(seed, MAX_TEXT_LENGTH.hashed), text(message, MAX_TEXT_LENGTH.hashed));
      return context.newArrayBuffer(Uint8Array.from(hash).buffer);
    });
    if (onLog)
      offer(
        'hostLog',
        (line) => void onLog(cleanText(text(line, MAX_TEXT_LENGTH.log) || '(too long to show)')),
      );
    this.evaluate(context, PRELUDE, 'prelude.js');
    return this.runScript(context);
  }

  private evaluate(context: QuickJSContext, code: string, name: string): void {
    this.unwrap(context, context.evalCode(code, name, { type: 'global', strict: true })).dispose();
  }

  private runScript(context: QuickJSContext): Instance {
    this.evaluate(context, this.script.code, SCRIPT_NAME);
    return { context, entry: context.getProp(context.global, 'call') };
  }

  private invoke({ context, entry }: Instance, args: readonly string[], maxLength: number): string {
    const handles = args.map((text) => context.newString(text));
    const result = context.callFunction(entry, context.undefined, handles);
    for (const handle of handles) handle.dispose();
    const answer = this.unwrap(context, result).consume((handle) => readText(context, handle, maxLength));
    if (answer === undefined) throw new RulesError('The rules gave an answer that is too large.');
    return answer;
  }

  private unwrap(context: QuickJSContext, result: ReturnType<QuickJSContext['evalCode']>): QuickJSHandle {
    if (!result.error) return result.value;
    const thrown = result.error;
    const field = (name: string, maxLength: number): string | undefined =>
      context.getProp(thrown, name).consume((handle) => readText(context, handle, maxLength));
    const isNull = context.sameValue(thrown, context.null);
    const isObject = !isNull && context.typeof(thrown) === 'object';
    const [name, message] = isNull
      ? OUT_OF_MEMORY
      : isObject
        ? [field('name', MAX_TEXT_LENGTH.message), field('message', MAX_TEXT_LENGTH.message)]
        : ['Error', readText(context, thrown, MAX_TEXT_LENGTH.message)];
    const place =
      isObject && locate(field('stack', MAX_TEXT_LENGTH.stack) ?? '', SCRIPT_NAME, this.script.origins);
    thrown.dispose();
    // A WebAssembly memory never shrinks.
    if (message === OUT_OF_MEMORY[1]) this.instance = undefined;
    const cause = explain(name ?? 'Error', message ?? 'The rules threw an error.');
    throw new RulesError(cleanText(place ? `${place}: ${cause}` : cause));
  }
}

/** Undefined unless it is a string of at most this length, which is looked at before it is copied out. */
function readText(context: QuickJSContext, handle: QuickJSHandle, maxLength: number): string | undefined {
  if (context.typeof(handle) !== 'string') return undefined;
  const length = context.getProp(handle, 'length').consume((each) => context.getNumber(each));
  return length <= maxLength ? context.getString(handle) : undefined;
}
