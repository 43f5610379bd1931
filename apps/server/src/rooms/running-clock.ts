import type { Clock } from '../common/clock.ts';

const CHECK_MS = 200;
/** A longer gap between two looks at the clock means that the process was not running. */
const STALL_MS = 3 * CHECK_MS;

/**
 * A clock that stands still while the process does, as under a closed laptop lid, so that no player's time runs out
 * because the server was away. `onStall` is told the length of each gap.
 */
export class RunningClock implements Clock {
  private seenAt: number;
  private lostMs = 0;
  private timers = 0;
  private cancelCheck: (() => void) | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly onStall: (ms: number) => void,
  ) {
    this.seenAt = clock.elapsed();
  }

  now(): number {
    return this.clock.now();
  }

  elapsed(): number {
    const now = this.clock.elapsed();
    const gapMs = now - this.seenAt;
    this.seenAt = now;
    // With no timer there are no regular looks, and nothing to protect.
    if (gapMs > STALL_MS && this.timers > 0) {
      this.lostMs += gapMs;
      queueMicrotask(() => this.onStall(gapMs));
    }
    return now - this.lostMs;
  }

  after(ms: number, callback: () => void): () => void {
    const dueAt = this.elapsed() + ms;
    let cancel: (() => void) | undefined;
    const stop = (): void => {
      if (!cancel) return;
      cancel();
      cancel = undefined;
      if (--this.timers === 0) this.cancelCheck?.();
    };
    const wait = (waitMs: number): void => {
      const lostBefore = this.lostMs;
      cancel = this.clock.after(waitMs, () => {
        const leftMs = dueAt - this.elapsed();
        if (this.lostMs > lostBefore && leftMs > 0) return wait(Math.ceil(leftMs));
        stop();
        callback();
      });
    };
    if (this.timers++ === 0) this.checkSoon();
    wait(ms);
    return stop;
  }

  private checkSoon(): void {
    this.cancelCheck = this.clock.after(CHECK_MS, () => {
      this.elapsed();
      this.checkSoon();
    });
  }
}
