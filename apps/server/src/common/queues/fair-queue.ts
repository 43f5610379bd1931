/** Those who wait under one key: directly, or in groups under further keys. The first group has the next turn. */
class Group {
  private readonly waiting: (() => void)[] = [];
  private readonly groups = new Map<string, Group>();

  add([key, ...rest]: string[], start: () => void): void {
    if (key === undefined) return void this.waiting.push(start);
    const group = this.groups.get(key) ?? new Group();
    this.groups.set(key, group);
    group.add(rest, start);
  }

  take(): (() => void) | undefined {
    for (const [key, group] of this.groups) {
      const start = group.take();
      this.groups.delete(key);
      if (group.waiting.length + group.groups.size > 0) this.groups.set(key, group);
      return start;
    }
    return this.waiting.shift();
  }
}

/**
 * Lets only so many jobs run at once. Each names who wants it, from the widest group to the narrowest, such as an
 * address and then a player. Groups take turns at each level, so a thousand jobs of one delay another's by one turn.
 */
export class FairQueue {
  private readonly all = new Group();

  constructor(private free: number) {}

  /** Resolves when it is the caller's turn, with the function that ends it. Calling that again does nothing. */
  async enter(keys: string[]): Promise<() => void> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.all.add(keys, resolve));
    let hasLeft = false;
    return () => {
      if (hasLeft) return;
      hasLeft = true;
      const startNext = this.all.take();
      if (startNext) startNext();
      else this.free++;
    };
  }

  async run<Result>(keys: string[], job: () => Promise<Result>): Promise<Result> {
    const leave = await this.enter(keys);
    return job().finally(leave);
  }
}
