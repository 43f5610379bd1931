/** Runs the jobs that it is given one at a time, in order. One that fails does not hold up the next. */
export function createQueue(): <Result>(job: () => Promise<Result>) => Promise<Result> {
  let free = Promise.resolve();
  return (job) => {
    const result = free.then(job);
    free = Promise.allSettled([result]).then(() => undefined);
    return result;
  };
}
