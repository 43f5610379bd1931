import type { Clock } from '../../common/clock.ts';

export interface Alarm {
  ms: number;
  ring(): void;
}

/** A room's timers. The room says which it wants after each change, so none can be forgotten or left running. */
export class Alarms {
  private readonly running = new Map<string, { dueAt: number; totalMs: number; cancel(): void }>();

  constructor(private readonly clock: Clock) {}

  /** Starts the new keys and cancels the missing ones. A key that is already running keeps its time. */
  set(wanted: Map<string, Alarm>): void {
    for (const [key, alarm] of this.running) {
      if (wanted.has(key)) continue;
      alarm.cancel();
      this.running.delete(key);
    }
    for (const [key, alarm] of wanted) {
      if (this.running.has(key)) continue;
      const cancel = this.clock.after(alarm.ms, () => {
        this.running.delete(key);
        alarm.ring();
      });
      this.running.set(key, { dueAt: this.clock.elapsed() + alarm.ms, totalMs: alarm.ms, cancel });
    }
  }

  /** The time on the alarm whose key starts with this. */
  read(prefix: string): { remainingMs: number; totalMs: number } | undefined {
    for (const [key, { dueAt, totalMs }] of this.running) {
      if (key.startsWith(prefix))
        return { remainingMs: Math.max(0, Math.round(dueAt - this.clock.elapsed())), totalMs };
    }
    return undefined;
  }
}
