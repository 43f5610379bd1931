import type { Clock } from './clock.ts';

/** Runs a job now, and again after each wait. The returned function stops it, once any current run has finished. */
export function repeat(
  clock: Clock,
  waitMs: number,
  job: (signal: AbortSignal) => Promise<void>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  const stopping = new AbortController();
  let cancel: (() => void) | undefined;
  let running: Promise<void>;
  const run = (): void => {
    running = job(stopping.signal)
      .catch((error: unknown) => stopping.signal.aborted || onError(error))
      .then(() => {
        if (!stopping.signal.aborted) cancel = clock.after(waitMs, run);
      });
  };
  run();
  return () => {
    stopping.abort();
    cancel?.();
    return running;
  };
}
