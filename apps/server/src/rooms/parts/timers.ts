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
  ) {}

  /** Starts the new ones and cancels the missing ones. One that is already running keeps its time. */
  set(wanted: Map<string, Timer>): void {
    for (const [name, timer] of this.running) {
      if (wanted.has(name)) continue;
      timer.cancel();
      this.running.delete(name);
    }
    for (const [name, { ms, onExpiry }] of wanted) {
      if (this.running.has(name)) continue;
      const cancel = this.clock.after(ms, () => {
        this.running.delete(name);
        this.expire(onExpiry);
      });
      this.running.set(name, { dueAt: this.clock.elapsed() + ms, totalMs: ms, cancel });
    }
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
