import type { Clock } from '../clock.ts';

/** After this much work the event loop gets a turn, and with it the ticks. */
const SLICE_MS = 3;
/** After a slice that ran far over, the queue rests as long, up to this. Otherwise each query would wait for a long job. */
const LONGEST_REST_MS = 15;
/** A lane sits out one round for each of these that its last job took. */
const ROUND_MS = 0.25;

/** One user's jobs, which run in the order in which they were given. A job should take a few milliseconds at most. */
export class Lane {
  readonly jobs: (() => void)[] = [];
  owedMs = 0;

  constructor(private readonly queue: WorkQueue) {}

  /** The job must not throw. */
  post(job: () => void): void {
    this.queue.add(this, job);
  }

  /** Only what the job does before its first `await` is timed. */
  run<Result>(job: () => Result | Promise<Result>): Promise<Result> {
    return new Promise((resolve) => this.post(() => resolve(new Promise((settle) => settle(job())))));
  }

  /** Runs long work that is written as a generator. Others may run at each `yield`. */
  async runSteps<Result>(steps: Iterator<void, Result>): Promise<Result> {
    for (;;) {
      const step = await this.run(() => steps.next());
      if (step.done) return step.value;
    }
  }
}

/**
 * Shares out the time between ticks. A job runs at once unless a slice has just been used up. Then it waits, and the
 * lanes take turns, so whoever asks for the most work delays only their own.
 */
export class WorkQueue {
  /** The jobs that have yet to run, in all lanes. */
  waiting = 0;
  private readonly lanes: Lane[] = [];
  private spentMs = 0;
  /** When the job that is running began. */
  private startedAt: number | undefined;
  private isDrainDue = false;

  constructor(private readonly clock: Clock) {}

  lane(): Lane {
    return new Lane(this);
  }

  add(lane: Lane, job: () => void): void {
    const { startedAt } = this;
    const spentMs = this.spentMs + (startedAt === undefined ? 0 : this.clock.elapsed() - startedAt);
    // A job that another has added is timed as a part of that one.
    if (spentMs < SLICE_MS && this.waiting === 0)
      return startedAt === undefined ? this.execute(lane, job) : job();
    this.waiting++;
    if (lane.jobs.push(job) === 1) this.lanes.push(lane);
    this.drainSoon();
  }

  private execute(lane: Lane, job: () => void): void {
    this.startedAt = this.clock.elapsed();
    job();
    lane.owedMs = this.clock.elapsed() - this.startedAt;
    this.startedAt = undefined;
    this.spentMs += lane.owedMs;
    if (this.spentMs >= SLICE_MS) this.drainSoon();
  }

  private drainSoon(): void {
    if (this.isDrainDue) return;
    this.isDrainDue = true;
    if (this.spentMs < 3 * SLICE_MS) setImmediate(() => this.drain());
    else this.clock.after(Math.min(this.spentMs, LONGEST_REST_MS), () => this.drain());
  }

  private drain(): void {
    this.isDrainDue = false;
    this.spentMs = 0;
    for (let lane; this.spentMs < SLICE_MS && (lane = this.lanes.shift());) {
      lane.owedMs -= ROUND_MS;
      const job = lane.owedMs <= 0 ? lane.jobs.shift() : undefined;
      if (lane.jobs.length > 0) this.lanes.push(lane);
      if (!job) continue;
      this.waiting--;
      this.execute(lane, job);
    }
  }
}
