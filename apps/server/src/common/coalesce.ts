/**
 * Runs a job when asked, but never two at once: all who ask during a run share the next. Each is answered by a run
 * that began after they asked. `rest` is awaited between runs.
 */
export function coalesce<Result>(
  job: () => Promise<Result>,
  rest?: () => Promise<void>,
): () => Promise<Result> {
  let free: Promise<unknown> = Promise.resolve();
  let next: Promise<Result> | undefined;
  return () =>
    (next ??= free.then(() => {
      next = undefined;
      const run = job();
      free = run.catch(() => undefined).then(rest);
      return run;
    }));
}
