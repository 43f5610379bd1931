import type { Clock } from '../../common/clock.ts';

interface Timer {
  ms: number;
  /** Changes the room. Without one, the timer only makes the room settle and publish. */
  onExpiry?: () => void;
}

/** A timer starts afresh when its name changes. */
export type NamedTimer = [name: string, timer: Timer];

/** A room's timers. The room says which it wants after each change, so none can be forgotten or left running. */
export class Timers {
  private readonly running = new Map<string, { dueAt: number; totalMs: number; cancel(): void }>();

  constructor(
    private readonly clock: Clock,
    private readonly expire: (onExpiry: Timer['onExpiry']) => void,
    /** The first timers to be set keep these times, from before their room was unloaded. */
    private carried?: ReadonlyMap<string, number>,
  ) {}

  /** When each is due, by the clock's `elapsed`. */
  get dueTimes(): Map<string, number> {
    return new Map([...this.running].map(([name, { dueAt }]) => [name, dueAt]));
  }

  /** Starts the new ones and cancels the missing ones. One that is already running keeps its time. */
  set(wanted: Map<string, Timer>): void {
    for (const [name, timer] of this.running) {
      if (wanted.has(name)) continue;
      timer.cancel();
      this.running.delete(name);
    }
    for (const [name, { ms, onExpiry }] of wanted) {
      if (this.running.has(name)) continue;
      const now = this.clock.elapsed();
      const carried = this.carried?.get(name);
      const leftMs = carried === undefined ? ms : Math.max(0, Math.ceil(carried - now));
      const cancel = this.clock.after(leftMs, () => {
        this.running.delete(name);
        this.expire(onExpiry);
      });
      this.running.set(name, { dueAt: now + leftMs, totalMs: ms, cancel });
    }
    this.carried = undefined;
  }

  /** The time on the timer whose name starts with this. */
  read(prefix: string): { remainingMs: number; totalMs: number } | undefined {
    for (const [name, { dueAt, totalMs }] of this.running) {
      if (name.startsWith(prefix))
        return { remainingMs: Math.max(0, Math.round(dueAt - this.clock.elapsed())), totalMs };
    }
    return undefined;
  }
}
