import {
  Listeners,
  randomId,
  type ErrorBody,
  type GameSpec,
  type ReplayIndex,
  type Snapshot,
} from '@fairground/protocol';
import { backoffMs, isBusy } from './busy.ts';
import type { Moment, Replay } from './replay.ts';
import { TRANSIENT_ERRORS } from './room.ts';

const STEP_MS = 40;
/** How often a running match is asked what is new, and a failed fetch is tried again. */
const POLL_MS = 2000;

export interface PlaybackState<Source = ReplaySource> {
  /** The source of snapshots. Undefined until the first has loaded, and replaced after every seek. */
  take: Source | undefined;
  index: ReplayIndex;
  atMs: number;
  speed: number;
  paused: boolean;
  /** What holds it up: a segment on its way, the end of what a running match has recorded, or the match's end. */
  halt: 'loading' | 'live' | 'end' | undefined;
  /** Why the last fetch failed. */
  problem: ErrorBody | undefined;
}

type PlaybackOptions = Partial<Pick<PlaybackState, 'atMs' | 'speed' | 'paused'>>;

/** A recording's time leaves out countdowns, pauses and long waits, so their phases and timers are removed. */
function withoutWaits<Spec extends GameSpec>({ atMs, snapshot }: Moment<Spec>): Moment<Spec> {
  const phase = snapshot.phase === 'over' ? 'over' : 'playing';
  return { atMs, snapshot: { ...snapshot, phase, timer: undefined, pausedBy: undefined } };
}

function isAfter(snapshot: Snapshot, other: Snapshot): boolean {
  return snapshot.epoch === other.epoch ? snapshot.seq > other.seq : snapshot.epoch > other.epoch;
}

/** Plays a recording against the clock. It holds the segment on show and the one after it, and fetches no other. */
export abstract class PlaybackBase<
  Spec extends GameSpec,
  Source extends Pick<ReplaySource<Spec>, 'snapshot' | 'snapshots'>,
> {
  state: PlaybackState<Source>;
  readonly changes = new Listeners<PlaybackState<Source>>();
  private moments: Moment<Spec>[] = [];
  /** The index of the first segment in `moments`, or of the one that is loading. */
  private place: number | undefined;
  private holdsLastSegment = false;
  private isSeeking = true;
  private loads = 0;
  private holds = 0;
  /** How often in a row the server has said to wait, and until when it is left alone. */
  private backoff = { refusals: 0, untilMs: 0 };
  /** The reading of `performance.now()` to which `state.atMs` belongs. */
  private steppedAt = performance.now();

  constructor(
    private readonly replay: Replay<Spec>,
    { atMs = 0, speed = 1, paused = false }: PlaybackOptions = {},
  ) {
    const { index } = replay;
    const start = this.withinRecording(atMs);
    this.state = { take: undefined, index, atMs: start, speed, paused, halt: 'loading', problem: undefined };
  }

  /** Returns the function that stops it. */
  begin(): () => void {
    const timers = [setInterval(() => this.step(), STEP_MS), setInterval(() => void this.poll(), POLL_MS)];
    this.seek(this.state.atMs);
    return () => timers.forEach(clearInterval);
  }

  /** At the end of the match, playing starts it again. */
  play(): void {
    if (this.state.halt === 'end') this.seek(0);
    this.step();
    this.change({ paused: false });
  }

  pause(): void {
    this.step();
    this.change({ paused: true });
  }

  setSpeed(speed: number): void {
    this.step();
    this.change({ speed });
  }

  /** Stops the clock until the returned function is called, for a viewer that is not ready to show anything. */
  hold(): () => void {
    this.holds++;
    return () => {
      this.holds--;
      this.steppedAt = performance.now();
    };
  }

  /** The old picture stays, still, until the new one is here. */
  seek(atMs: number): void {
    this.isSeeking = true;
    this.change({ atMs: this.withinRecording(atMs), halt: 'loading' });
    void this.load();
  }

  /** The time at a reading of `performance.now()`, and the moments on either side. Undefined during a seek. */
  around(nowMs: number): { atMs: number; from: Moment<Spec>; to: Moment<Spec> } | undefined {
    if (this.isSeeking) return undefined;
    const atMs = this.timeAt(nowMs);
    const at = this.moments.findLastIndex((moment) => moment.atMs <= atMs);
    const [from, to = from] = this.moments.slice(Math.max(at, 0), at + 2);
    return from && to && { atMs, from, to };
  }

  protected abstract createSource(snapshot: Snapshot<Spec>): Source;

  private withinRecording(atMs: number): number {
    return Math.min(Math.max(atMs || 0, 0), this.replay.index.durationMs);
  }

  private timeAt(nowMs: number): number {
    const { atMs, speed, paused, halt } = this.state;
    if (paused || halt || this.holds > 0) return atMs;
    return Math.min(atMs + (nowMs - this.steppedAt) * speed, this.moments.at(-1)?.atMs ?? atMs);
  }

  private step(): void {
    const { take } = this.state;
    if (this.isSeeking || !take) return;
    const nowMs = performance.now();
    const atMs = Math.max(this.timeAt(nowMs), this.state.atMs);
    this.steppedAt = nowMs;
    // Every snapshot is passed on, at any speed, because a proof needs each of them.
    for (const moment of this.moments) {
      if (moment.atMs > atMs || !isAfter(moment.snapshot, take.snapshot)) continue;
      take.snapshot = moment.snapshot;
      take.snapshots.emit(moment.snapshot);
    }
    const halt = this.haltAt(atMs);
    if (atMs !== this.state.atMs || halt !== this.state.halt) this.change({ atMs, halt });
    if (this.replay.segmentAt(atMs) !== this.place) void this.load();
  }

  private haltAt(atMs: number): PlaybackState['halt'] {
    if (atMs < (this.moments.at(-1)?.atMs ?? 0)) return undefined;
    if (!this.holdsLastSegment) return 'loading';
    return this.state.index.result ? 'end' : 'live';
  }

  private async load(): Promise<void> {
    const { replay } = this;
    const load = ++this.loads;
    const place = (this.place = replay.segmentAt(this.state.atMs));
    const last = Math.max(0, replay.index.segments.length - 1);
    const moments: Moment<Spec>[] = [];
    for (let next = place; next <= Math.min(place + 1, last); next++) {
      const segment = await replay.segment(next);
      if (load !== this.loads) return;
      if (!segment.ok) return this.change({ problem: segment.error });
      moments.push(...segment.moments.map(withoutWaits));
      this.moments = moments;
      this.holdsLastSegment = next === last;
      if (this.isSeeking) this.finishSeek();
    }
    this.change({ index: replay.index, problem: undefined });
  }

  private finishSeek(): void {
    const { atMs } = this.state;
    const moment = this.moments.findLast((each) => each.atMs <= atMs) ?? this.moments[0];
    if (!moment) return;
    this.isSeeking = false;
    this.steppedAt = performance.now();
    this.change({ take: this.createSource(moment.snapshot), halt: this.haltAt(atMs) });
  }

  private async poll(): Promise<void> {
    const { index, problem } = this.state;
    const hasBegun = index.segments.length > 0;
    if (problem && hasBegun && !TRANSIENT_ERRORS.includes(problem.code)) return;
    const { refusals, untilMs } = this.backoff;
    if (!isBusy(problem)) this.backoff = { refusals: 0, untilMs: 0 };
    else if (performance.now() < untilMs) return;
    else
      this.backoff = {
        refusals: refusals + 1,
        untilMs: performance.now() + POLL_MS + backoffMs(refusals + 1),
      };
    if (index.result && !problem) return;
    const reply = await this.replay.refresh();
    if (reply.ok) await this.load();
    else this.change({ problem: reply.error });
  }

  private change(change: Partial<PlaybackState<Source>>): void {
    this.state = { ...this.state, ...change };
    this.changes.emit(this.state);
  }
}

export class Playback<Spec extends GameSpec = GameSpec> extends PlaybackBase<Spec, ReplaySource<Spec>> {
  protected createSource(snapshot: Snapshot<Spec>): ReplaySource<Spec> {
    return new ReplaySource(this, snapshot);
  }
}

/** A playback's snapshots from one seek to the next. They only ever move forward, as a live room's do. */
export class ReplaySource<Spec extends GameSpec = GameSpec> {
  readonly id = randomId();
  readonly snapshots = new Listeners<Snapshot<Spec>>();

  constructor(
    readonly playback: Playback<Spec>,
    public snapshot: Snapshot<Spec>,
  ) {}
}
