import {
  clamp,
  EVENT_TICKS,
  TICKS_PER_FRAME,
  TICKS_PER_SECOND,
  TICKS_PER_SPARSE_FRAME,
} from '@fairground/protocol';
import { pictureAt } from './blend.ts';
import { checksBetween, lastQuietTick } from './predict.ts';
import type { EventOf, FieldSnapshot, Moment, Topology } from './renderer.ts';

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** The delay covers this share of the last three seconds' checks, and a little more. */
const REMEMBERED_CHECKS = 60;
const COVERED_SHARE = 0.92;
const MARGIN_MS = 5;
/** Frames that come closer together than this came in one packet. */
const PACKET_MS = TICK_MS / 2;
/** The picture takes about this long to settle on a new delay, and runs at most this much fast or slow for it. */
const SETTLE_MS = 400;
const MAX_SLEW = 0.12;
/** Further behind than this, as after a spell in a hidden tab, it jumps. */
const MAX_LAG_TICKS = 20;
/** With no newer frame, the picture goes on this far beyond the newest, and then stops. */
const MAX_PREDICTED_TICKS = TICKS_PER_SPARSE_FRAME + TICKS_PER_FRAME;
/** A predicted picture that is this far ahead of its delay waits, or it would overshoot every bounce until it had slowed. */
const MAX_LEAD_TICKS = 1;
const MAX_BUFFERED = 120;

/** Where the picture comes from: live snapshots here, and stored ones in a replay. */
export interface FrameSource<S extends FieldSnapshot> {
  /** Seconds of play for each on the clock, where that is not 1. Effects and animations keep to it. */
  readonly pace?: number;
  /** `events` are those that the picture has reached since the last call. */
  advance(nowMs: number, topology: Topology): (Moment<S> & { events: EventOf<S>[] }) | undefined;
}

/**
 * A jitter buffer. It plays snapshots back at an even pace, as little behind as their arrival times allow. It runs one
 * check behind the server, so if no frame has come, that check found everything on its path.
 */
export class JitterBuffer<S extends FieldSnapshot> implements FrameSource<S> {
  private buffer: S[] = [];
  /** For each check: when its frame arrived, less the game time up to which the picture was right without that frame. */
  private needs: number[] = [];
  private arrivedAtMs = -Infinity;
  /** The clock's reading less the game time to show. Undefined unless the match is being played. */
  private offsetMs: number | undefined;
  private tick = 0;
  private shownAtMs: number | undefined;
  private lastEventId = -1;

  push(snapshot: S, nowMs: number): void {
    const last = this.buffer.at(-1);
    const { tick, events = [] } = snapshot.view;
    if (last?.matchId !== snapshot.matchId || last.epoch !== snapshot.epoch || tick < last.view.tick) {
      this.buffer = [];
      this.tick = tick;
      this.lastEventId = events.at(-1)?.id ?? -1;
      this.forgetTiming();
    } else if (last.phase !== 'playing' || snapshot.phase !== 'playing') {
      this.forgetTiming();
    } else if (tick > last.view.tick) {
      // In a room with many spectators, they get several frames at once, and all of those are late if the first is.
      const packetNeed = nowMs - this.arrivedAtMs < PACKET_MS ? this.needs.at(-1) : undefined;
      const need = packetNeed ?? nowMs - lastQuietTick(last.view.tick, tick) * TICK_MS;
      this.noteNeed(need, checksBetween(last.view.tick, tick));
    }
    if (snapshot.phase === 'playing' && this.offsetMs === undefined)
      this.noteNeed(nowMs - (tick - TICKS_PER_FRAME) * TICK_MS, 1);
    this.arrivedAtMs = nowMs;
    if (this.buffer.at(-1)?.view.tick === tick) this.buffer.pop();
    if (this.buffer.push(snapshot) > MAX_BUFFERED) this.buffer.shift();
  }

  advance(nowMs: number, topology: Topology): ReturnType<FrameSource<S>['advance']> {
    const [oldest, latest] = [this.buffer[0], this.buffer.at(-1)];
    if (!oldest || !latest) return undefined;
    const tick = (this.tick = clamp(
      this.nextTick(nowMs),
      oldest.view.tick,
      this.furthestTick(latest, nowMs),
    ));
    this.shownAtMs = nowMs;
    while (this.buffer[1] && this.buffer[1].view.tick <= tick) this.buffer.shift();
    const [from = latest, to = from] = this.buffer;

    const events = (to.view.events ?? []).filter(
      (event) => event.id > this.lastEventId && event.tick <= tick + 1,
    );
    this.lastEventId = events.at(-1)?.id ?? this.lastEventId;
    return {
      ...pictureAt(from, to, tick, topology),
      latest,
      events: events.filter((event) => tick - event.tick < EVENT_TICKS),
    };
  }

  private nextTick(nowMs: number): number {
    const elapsedMs = nowMs - (this.shownAtMs ?? nowMs);
    const steady = this.tick + elapsedMs / TICK_MS;
    if (this.offsetMs === undefined) return steady;
    const lag = (nowMs - this.offsetMs) / TICK_MS - steady;
    if (lag > MAX_LAG_TICKS) return steady + lag;
    return steady + (clamp((lag * TICK_MS) / SETTLE_MS, -MAX_SLEW, MAX_SLEW) * elapsedMs) / TICK_MS;
  }

  private furthestTick({ view }: S, nowMs: number): number {
    if (this.offsetMs === undefined) return view.tick;
    const due = (nowMs - this.offsetMs) / TICK_MS;
    return clamp(Math.max(this.tick, due + MAX_LEAD_TICKS), view.tick, view.tick + MAX_PREDICTED_TICKS);
  }

  private noteNeed(ms: number, checks: number): void {
    this.needs = [...this.needs, ...Array.from({ length: checks }, () => ms)].slice(-REMEMBERED_CHECKS);
    const rising = this.needs.toSorted((a, b) => a - b);
    this.offsetMs = (rising[Math.floor(rising.length * COVERED_SHARE)] ?? ms) + MARGIN_MS;
  }

  /** Game time and the clock part ways whenever play stops. */
  private forgetTiming(): void {
    this.needs = [];
    this.offsetMs = undefined;
  }
}
