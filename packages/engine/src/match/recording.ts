import { TICKS_PER_SECOND, type Marker, type RawSnapshot, type ReplaySegment } from '@fairground/protocol';
import type { Match } from './match.ts';
import { clamp } from '../physics/maths.ts';

/** A snapshot as a change from the one before, and whole. */
export interface Frames {
  delta: string;
  keyframe(): string;
}

/** Frames in a row. A segment runs from one chunk that opens with a keyframe to the next. */
export interface FrameChunk {
  position: number;
  opensSegment: boolean;
  lastTick: number;
  frames: ReplaySegment['frames'];
  markers: Marker[];
}

/** The last stored chunk of a running match. */
export interface RecordingEnd {
  position: number;
  atMs: number;
  tick: number;
}

/** The most play that a crash may cost. */
const MAX_UNSTORED_TICKS = TICKS_PER_SECOND;
export const SEGMENT_MS = 10_000;
/** In a replay of a game without ticks, a bot's moves are slowed enough to see, and a long think is cut short. */
const MIN_TURN_MS = 50;
const MAX_TURN_MS = 3000;
/** Only ticks and log entries bring a match nearer its limit, so frames with neither need a bound of their own. */
const MAX_STILL_FRAMES = 8;

/**
 * Gathers a match's frames for storage. In a game without ticks, a frame is committed with the action that caused it. In a real-time
 * game, each half second's chunk takes the log with it, and marks how far play got.
 */
export class Recording {
  atMs: number;
  /** How far play has got in the frames that are on disk. */
  storedTick: number;
  private position: number;
  private segmentMs = 0;
  private stillFrames = 0;
  private readonly chunks: FrameChunk[] = [];
  private last: {
    seq: number;
    phase?: string;
    entries: number;
    tick: number;
    scores: number[];
    seenAt: number;
  };

  constructor(
    private readonly match: Match,
    private readonly clock: { elapsed(): number },
    end: RecordingEnd | undefined,
  ) {
    const { tick, entries } = match;
    this.atMs = end?.atMs ?? 0;
    this.position = end ? end.position + 1 : 0;
    this.storedTick = tick;
    // Nothing follows on from this, so the first frame is a keyframe.
    this.last = {
      seq: NaN,
      // A restored match is paused, and being loaded again and again must not add frames.
      phase: match.result ? 'over' : end && 'paused',
      entries,
      tick,
      scores: match.scores(),
      seenAt: clock.elapsed(),
    };
  }

  get matchId(): string {
    return this.match.header.id;
  }

  /** Play must wait for the disk. */
  get isAheadOfStorage(): boolean {
    return this.match.tick - this.storedTick >= MAX_UNSTORED_TICKS;
  }

  /** Says whether the snapshot was worth a frame. */
  add({ seq, phase }: RawSnapshot, frames: Frames, scores: number[]): boolean {
    const { match, last } = this;
    const { tick, entries } = match;
    const isMoving = match.game.realtime && phase === 'playing';
    // Other snapshots only tell of people coming and going.
    if (!match.started || !(isMoving || phase !== last.phase || entries !== last.entries)) return false;
    this.stillFrames = tick === last.tick && entries === last.entries ? this.stillFrames + 1 : 0;
    if (this.stillFrames > MAX_STILL_FRAMES) return false;

    const seenAt = this.clock.elapsed();
    if (match.game.realtime) this.atMs = Math.round((tick * 1000) / TICKS_PER_SECOND);
    else if (this.position > 0)
      this.atMs += Math.round(clamp(seenAt - last.seenAt, MIN_TURN_MS, MAX_TURN_MS));
    const { atMs } = this;

    let chunk = this.chunks.at(-1);
    const opensSegment = seq !== last.seq + 1 || (!chunk && atMs - this.segmentMs >= SEGMENT_MS);
    if (opensSegment) this.segmentMs = atMs;
    if (opensSegment || !chunk) {
      chunk = { position: this.position++, opensSegment, lastTick: tick, frames: [], markers: [] };
      this.chunks.push(chunk);
    }
    chunk.frames.push({ atMs, frame: opensSegment ? frames.keyframe() : frames.delta });
    // In a party match somebody scores or is hit at every moment.
    if (!match.game.party) chunk.markers.push(...this.findMarkers(scores));
    chunk.lastTick = tick;
    this.last = { seq, phase, entries, tick, scores, seenAt };
    return true;
  }

  /** Hands over the frames that have been added since the last call. */
  takeChunks(): FrameChunk[] {
    return this.chunks.splice(0);
  }

  private findMarkers(scores: number[]): Marker[] {
    const { atMs, last } = this;
    const markers: Marker[] = [];
    const scorer = scores.findIndex((score, seat) => score > (last.scores[seat] ?? score));
    if (scorer >= 0) markers.push({ atMs, kind: 'score', seat: scorer });
    for (const { tick, seat = null } of this.match.deaths())
      if (tick > last.tick) markers.push({ atMs, kind: 'death', seat });
    return markers;
  }
}
