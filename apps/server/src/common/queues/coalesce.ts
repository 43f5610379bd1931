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

/** Likewise for each key. Nothing is kept of a key once nobody waits for it. */
export function coalesceByKey<Result>(
  job: (key: string) => Promise<Result>,
): (key: string) => Promise<Result> {
  const jobs = new Map<string, { ask: () => Promise<Result>; waiting: number }>();
  return (key) => {
    const shared = jobs.get(key) ?? { ask: coalesce(() => job(key)), waiting: 0 };
    jobs.set(key, shared);
    shared.waiting++;
    return shared.ask().finally(() => --shared.waiting === 0 && jobs.delete(key));
  };
}
