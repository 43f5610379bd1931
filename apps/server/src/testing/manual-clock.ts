import type { Clock } from '../common/clock.ts';

/** Time that passes only when a test says so. */
export class ManualClock implements Clock {
  /** How far the date has been set forward, or back. */
  dateShiftMs = 0;
  private ms = 0;
  private readonly timers = new Set<{ at: number; callback: () => void }>();

  now() {
    return Date.UTC(2030, 0, 1, 23, 30) + this.ms + this.dateShiftMs;
  }

  elapsed() {
    return this.ms;
  }

  after(ms: number, callback: () => void) {
    const timer = { at: this.ms + ms, callback };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  /** Time passes while no timer can run, as in a stalled process. */
  stall(ms: number) {
    this.ms += ms;
  }

  advance(ms: number) {
    const end = this.ms + ms;
    for (;;) {
      const [next] = [...this.timers].sort((a, b) => a.at - b.at);
      if (!next || next.at > end) break;
      this.timers.delete(next);
      this.ms = Math.max(this.ms, next.at);
      next.callback();
    }
    this.ms = end;
  }
}
