/** The subscribers to one kind of event. */
export class Listeners<Value> {
  private readonly all = new Set<(value: Value) => void>();

  get size(): number {
    return this.all.size;
  }

  /** Returns the function that unsubscribes. */
  add(listener: (value: Value) => void): () => void {
    this.all.add(listener);
    return () => void this.all.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of [...this.all]) listener(value);
  }

  /** The next value that passes the test, or undefined if none comes in time. */
  next(test: (value: Value) => boolean, timeoutMs: number): Promise<Value | undefined> {
    return new Promise((resolve) => {
      const finish = (value?: Value): void => {
        clearTimeout(timer);
        stop();
        resolve(value);
      };
      const timer = setTimeout(finish, timeoutMs);
      const stop = this.add((value) => {
        if (test(value)) finish(value);
      });
    });
  }
}
