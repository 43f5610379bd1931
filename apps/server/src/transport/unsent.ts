import type { Clock } from '../common/clock.ts';

/** A check that finds too much drops connections down to this share, so that the next is some way off. */
const KEPT_SHARE = 0.8;
/** Above this share, what can wait does. */
const BUSY_SHARE = 0.5;
const BUSY_WAIT_MS = 500;
const POLL_MS = 20;

/** A connection, or one layer of it, for which the server holds data. */
export interface Holder {
  bytes(): number;
  drop(): void;
}

/** Keeps the data that is held for all connections within a budget: what they have yet to read, or to be answered. */
export class Unsent {
  /** Each holder, and the last check at which it held nothing. */
  private readonly holders = new Map<Holder, number>();
  /** The total at the last check, and all that was added since, much of which has gone. */
  private atMost = 0;
  private isCheckDue = false;

  constructor(
    private readonly budget: number,
    private readonly clock: Clock,
  ) {}

  /** 1 is full. */
  get share(): number {
    let total = 0;
    for (const holder of this.holders.keys()) total += holder.bytes();
    return total / this.budget;
  }

  /** Returns the function that forgets the holder. */
  track(holder: Holder): () => void {
    this.holders.set(holder, this.clock.elapsed());
    return () => this.holders.delete(holder);
  }

  /** Call it when a holder is given more. */
  add(bytes: number): void {
    this.atMost += bytes;
    if (this.atMost <= this.budget || this.isCheckDue) return;
    this.isCheckDue = true;
    // A connection must not close in the middle of a room's broadcast.
    process.nextTick(() => this.check());
  }

  /** Gives readers a moment to catch up, if much is unsent. */
  async ease(): Promise<void> {
    for (let waited = 0; waited < BUSY_WAIT_MS && this.share > BUSY_SHARE; waited += POLL_MS)
      await new Promise<void>((resolve) => this.clock.after(POLL_MS, resolve));
  }

  /** Those go first who have held the most for the longest, so a stalled reader goes before one who has just asked. */
  check(): void {
    const now = this.clock.elapsed();
    const holding: { holder: Holder; bytes: number; weight: number }[] = [];
    for (const [holder, emptyAt] of this.holders) {
      const bytes = holder.bytes();
      if (bytes === 0) this.holders.set(holder, now);
      else holding.push({ holder, bytes, weight: bytes * (now - emptyAt) });
    }
    let total = holding.reduce((sum, { bytes }) => sum + bytes, 0);
    for (const { holder, bytes } of holding.sort((a, b) => b.weight - a.weight)) {
      if (total <= KEPT_SHARE * this.budget) break;
      this.holders.delete(holder);
      holder.drop();
      total -= bytes;
    }
    this.atMost = total;
    this.isCheckDue = false;
  }
}
