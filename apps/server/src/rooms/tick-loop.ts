import { TICKS_PER_SECOND } from '@fairground/protocol';
import type { Clock } from '../common/clock.ts';

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** After a longer stall the lost time is dropped, since a burst of ticks would fly ships blind. */
const MAX_CATCH_UP_TICKS = 6;
/** `busyShare` follows about this many ticks. One that took longer than two counts as two, since it may be a freeze. */
const AVERAGED_TICKS = 60;
/** `roomShare` starts from a usual figure, and learns slowly, since a few rooms or new code cost more for each. */
const ROOM_SHARE = { usual: 0.0018, leastRooms: 100, averagedTicks: 1200 };

/** Beyond this `busyShare`, heavy players' rooms get only the first part of each tick. */
const STRAINED = { share: 0.45, heavyMs: 0.45 * TICK_MS };

/** The one timer that steps every real-time room. It aims at a fixed schedule, so lateness does not add up. */
export class TickLoop {
  /** The share of the time that running the rooms has taken lately. */
  busyShare = 0;
  /** What one more room is expected to add to that. */
  roomShare = ROOM_SHARE.usual;
  private readonly steps = new Set<() => void>();
  private dueAt = 0;
  private startedAt = 0;
  private running = false;

  constructor(
    private readonly clock: Clock,
    private readonly onTick?: (lateMs: number) => void,
  ) {}

  get size(): number {
    return this.steps.size;
  }

  get isStrained(): boolean {
    return this.busyShare >= STRAINED.share;
  }

  /** False if a heavy player's room must sit out the rest of this tick. Rooms can grow costly after they are admitted. */
  get hasTimeToSpare(): boolean {
    return !this.isStrained || this.clock.elapsed() - this.startedAt < STRAINED.heavyMs;
  }

  set(step: () => void, on: boolean): void {
    if (!on) return void this.steps.delete(step);
    this.steps.add(step);
    if (this.running) return;
    this.running = true;
    this.dueAt = this.clock.elapsed() + TICK_MS;
    this.wait();
  }

  private noteShare(share: number): void {
    this.busyShare += (share - this.busyShare) / AVERAGED_TICKS;
    if (this.size >= ROOM_SHARE.leastRooms)
      this.roomShare += (share / this.size - this.roomShare) / ROOM_SHARE.averagedTicks;
  }

  private wait(): void {
    this.clock.after(Math.max(0, Math.ceil(this.dueAt - this.clock.elapsed())), () => this.run());
  }

  private run(): void {
    const now = this.clock.elapsed();
    const plannedAt = this.dueAt;
    this.dueAt = Math.max(this.dueAt, now - (MAX_CATCH_UP_TICKS - 1) * TICK_MS);
    const droppedMs = this.dueAt - plannedAt;
    // However far behind it is, keys are read and frames go out after each tick's worth of work.
    for (; this.dueAt <= now && this.clock.elapsed() - now < TICK_MS; this.dueAt += TICK_MS) {
      this.startedAt = this.clock.elapsed();
      for (const step of this.steps) step();
      const endedAt = this.clock.elapsed();
      this.noteShare(Math.min(2, (endedAt - this.startedAt) / TICK_MS));
      // The last room is later than the first by all the others' work.
      this.onTick?.(endedAt - this.dueAt + droppedMs);
    }
    this.running = this.steps.size > 0;
    if (this.running) this.wait();
    else this.busyShare = 0;
  }
}
