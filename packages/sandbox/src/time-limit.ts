import { availableParallelism, loadavg } from 'node:os';
import { createContext, Script } from 'node:vm';

const context = createContext({});
const runTask = new Script('task()');

export class TimedOut extends Error {}

/**
 * Runs a function, and throws `TimedOut` if it takes longer. It stops even WebAssembly and regular expressions, in the
 * middle of whatever they are doing, so what they were changing must be thrown away.
 */
export function withinTime<Result>(ms: number, task: () => Result): Result {
  let outcome: { result: Result } | undefined;
  context.task = () => (outcome = { result: task() });
  try {
    runTask.runInContext(context, { timeout: Math.ceil(ms) });
  } catch (error) {
    if (Reflect.get(Object(error), 'code') !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
  } finally {
    context.task = undefined;
  }
  if (!outcome) throw new TimedOut();
  return outcome.result;
}

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Gives the function that reads it. It leaves out time in which the process was waiting for a processor, or frozen. */
export function startStopwatch(): () => number {
  const [startedAt, used] = [performance.now(), processorMs()];
  return () => Math.min(performance.now() - startedAt, processorMs() - used);
}

/** A machine is overloaded once this many processes for each core wait to run. */
const OVERLOAD = { perCore: 2, factor: 10, lookEveryMs: 1000, forMs: 10_000 };
let lookedAt = -Infinity;
let overloadedUntil = 0;

/** A call was cut off although it had hardly run. */
export function noteKeptWaiting(): void {
  overloadedUntil = performance.now() + OVERLOAD.forMs;
}

/**
 * What to multiply a time limit by. On an overloaded machine, waiting cannot be told from running, since the stopwatch
 * counts every thread. Good rules must not be blamed for that.
 */
export function patience(): number {
  const now = performance.now();
  if (now - lookedAt > OVERLOAD.lookEveryMs) {
    lookedAt = now;
    if ((loadavg()[0] ?? 0) > OVERLOAD.perCore * availableParallelism()) noteKeptWaiting();
  }
  return now < overloadedUntil ? OVERLOAD.factor : 1;
}
