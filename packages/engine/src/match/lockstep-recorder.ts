import { FrameEncoder } from '@fairground/protocol';
import type { Lockstep } from './lockstep.ts';
import { Recording, SEGMENT_MS, type FrameChunk } from './recording.ts';

/** How long a replay shows each step of a game without ticks. */
const TURN_MS = 500;

/** Makes the frames of a lockstep match's replay, as a room would. Call `capture` at the start, and after each step. */
export class LockstepRecorder {
  private readonly chunks: FrameChunk[] = [];
  private readonly encoder: FrameEncoder;
  private readonly recording: Recording;
  private seq = 0;
  private cutAtMs = 0;

  constructor(private readonly lockstep: Lockstep) {
    const { match } = lockstep.played;
    this.encoder = new FrameEncoder(0, match.game.tables ?? {});
    this.recording = new Recording(match, { elapsed: () => lockstep.step * TURN_MS }, undefined);
  }

  /** The time in the replay of the last capture. */
  get atMs(): number {
    return this.recording.atMs;
  }

  capture(): void {
    const { lockstep, encoder, recording } = this;
    const snapshot = { ...lockstep.snapshot(), seq: ++this.seq };
    const frames = { delta: encoder.delta(snapshot).stored, keyframe: () => encoder.keyframe('stored') };
    recording.add(snapshot, frames, lockstep.played.match.scores());
    if (recording.atMs - this.cutAtMs < SEGMENT_MS) return;
    this.cutAtMs = recording.atMs;
    this.chunks.push(...recording.takeChunks());
  }

  /** Each chunk is a whole segment. */
  finish(): FrameChunk[] {
    return [...this.chunks, ...this.recording.takeChunks()];
  }
}
