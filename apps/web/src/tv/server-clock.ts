import type { RoomSummary } from '@fairground/protocol';

/** `activeAt` moves in steps of ten seconds, so a smaller difference says nothing about the clocks. */
const TOLERANCE_MS = 20_000;

/** The server's time, roughly, on a computer whose own clock may be hours out. */
export class ServerClock {
  private latestMs: number | undefined;
  private aheadMs = 0;

  /** A time that is later than any in the lists before it has only just happened. */
  read(rooms: readonly Pick<RoomSummary, 'activeAt' | 'createdAt'>[], localMs: number): number {
    const times = rooms.flatMap(({ activeAt, createdAt }) => [Date.parse(activeAt), Date.parse(createdAt)]);
    const latestMs = Math.max(this.latestMs ?? 0, ...times);
    const isFresh = this.latestMs !== undefined && latestMs > this.latestMs;
    if (isFresh && Math.abs(latestMs - localMs - this.aheadMs) > TOLERANCE_MS)
      this.aheadMs = latestMs - localMs;
    this.latestMs = latestMs;
    return localMs + this.aheadMs;
  }
}
