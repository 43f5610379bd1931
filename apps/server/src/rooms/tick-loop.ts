import { TICKS_PER_SECOND } from '@fairground/protocol';
import type { Clock } from '../common/clock.ts';

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** After a longer stall the lost time is dropped, since a burst of ticks would fly ships blind. */
const MAX_CATCH_UP_TICKS = 6;
/** `busyShare` follows about this many ticks. One that took longer than two counts as two, since it may be a freeze. */
const AVERAGED_TICKS = 30;

/** The one timer that steps every real-time room. It aims at a fixed schedule, so lateness does not add up. */
export class TickLoop {
  /** The share of the time that running the rooms has taken lately. */
  busyShare = 0;
  private readonly steps = new Set<() => void>();
  private dueAt = 0;
  private running = false;

  constructor(
    private readonly clock: Clock,
    private readonly onTick?: (lateMs: number) => void,
  ) {}

  get size(): number {
    return this.steps.size;
  }

  set(step: () => void, on: boolean): void {
    if (!on) return void this.steps.delete(step);
    this.steps.add(step);
    if (this.running) return;
    this.running = true;
    this.dueAt = this.clock.elapsed() + TICK_MS;
    this.wait();
  }

  private wait(): void {
    this.clock.after(Math.max(0, Math.ceil(this.dueAt - this.clock.elapsed())), () => this.run());
  }

  private run(): void {
    const now = this.clock.elapsed();
    const plannedAt = this.dueAt;
    this.dueAt = Math.max(this.dueAt, now - (MAX_CATCH_UP_TICKS - 1) * TICK_MS);
    const droppedMs = this.dueAt - plannedAt;
    for (; this.dueAt <= now; this.dueAt += TICK_MS) {
      const startedAt = this.clock.elapsed();
      for (const step of this.steps) step();
      const endedAt = this.clock.elapsed();
      this.busyShare += (Math.min(2, (endedAt - startedAt) / TICK_MS) - this.busyShare) / AVERAGED_TICKS;
      // The last room is later than the first by all the others' work.
      this.onTick?.(endedAt - this.dueAt + droppedMs);
    }
    this.running = this.steps.size > 0;
    if (this.running) this.wait();
    else this.busyShare = 0;
  }
}
