/** For each seat, how long it has kept the match waiting. */
export class Stopwatch {
  /** The seats that it is waiting for now. */
  running: readonly number[] = [];
  private readonly spentMs = new Map<number, number>();
  private readonly startedAt = new Map<number, number>();
  private readAt = 0;

  /** `extraMs` is charged at the end of each wait, for whatever delay follows it. */
  constructor(private readonly extraMs: number = 0) {}

  spent(seat: number): number {
    return this.spentMs.get(seat) ?? 0;
  }

  /** How long the present wait for the seat has lasted, if there is one. */
  waited(seat: number, now: number): number | undefined {
    return this.running.includes(seat) ? now - (this.startedAt.get(seat) ?? now) : undefined;
  }

  runFor(seats: readonly number[], now: number): void {
    for (const seat of this.running) {
      const extraMs = seats.includes(seat) ? 0 : this.extraMs;
      this.spentMs.set(seat, this.spent(seat) + now - this.readAt + extraMs);
    }
    for (const seat of seats) if (!this.running.includes(seat)) this.startedAt.set(seat, now);
    this.running = seats;
    this.readAt = now;
  }
}
