import { createHistogram, type RecordableHistogram } from 'node:perf_hooks';

const MICROSECONDS = 1000;

/** In milliseconds. */
export interface Percentiles {
  count: number;
  p50: number;
  p90: number;
  p99: number;
  max: number;
}

/** Times, kept in a fixed amount of memory however long the run. */
class Timings {
  private readonly histogram: RecordableHistogram = createHistogram();

  add(ms: number): void {
    this.histogram.record(Math.max(1, Math.round(ms * MICROSECONDS)));
  }

  /** Null if nothing was timed. */
  read(): Percentiles | null {
    const { count, max } = this.histogram;
    if (count === 0) return null;
    const at = (share: number): number => this.histogram.percentile(share) / MICROSECONDS;
    return { count, p50: at(50), p90: at(90), p99: at(99), max: max / MICROSECONDS };
  }
}

/** What all the clients of a run have seen since `startedAt`. */
export class Stats {
  readonly startedAt = performance.now();
  readonly counts = {
    /** Acknowledged, and so stored. */
    actions: 0,
    inputs: 0,
    /** Frames and snapshots, and the packets that they came in. */
    frames: 0,
    packets: 0,
    /** Game ticks that reached the players, and the time that they spent in real-time play. */
    ticks: 0,
    playMs: 0,
    /** Times that a client fell behind and was sent a keyframe in place of what it missed. */
    resyncs: 0,
  };
  readonly timings = {
    actionAck: new Timings(),
    roundTrip: new Timings(),
    inputToFrame: new Timings(),
    playerFrameGap: new Timings(),
    spectatorFrameGap: new Timings(),
  };
  readonly errors = new Map<string, number>();

  fail(code: string): void {
    this.errors.set(code, (this.errors.get(code) ?? 0) + 1);
  }
}
