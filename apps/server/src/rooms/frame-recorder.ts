import { TICKS_PER_SECOND, type RawSnapshot } from '@fairground/protocol';
import type { Outbox } from './outbox.ts';
import type { FrameChunk } from './store.ts';

const CHUNK_TICKS = TICKS_PER_SECOND / 2;
const KEYFRAME_TICKS = 10 * TICKS_PER_SECOND;

/** Stores the frames of a room's real-time matches. Each chunk takes the log with it, and marks how far play got. */
export class FrameRecorder {
  private chunk: FrameChunk | undefined;
  private last: { matchId: string; seq: number; phase: string } | undefined;
  private keyframeTick = 0;
  private flushedTick = 0;

  constructor(
    private readonly outbox: Outbox,
    private readonly epoch: number,
    private readonly onStored: (matchId: string, tick: number) => void,
  ) {}

  add({ matchId, seq, phase, lobby, view }: RawSnapshot, delta: string, keyframe: () => string): void {
    const tick = 'tick' in view ? Number(view.tick) : 0;
    const last = this.last?.matchId === matchId ? this.last : undefined;
    // While nothing moves, snapshots only tell of people coming and going.
    if (lobby || (phase !== 'playing' && phase === last?.phase)) return;

    const follows = last?.seq === seq - 1;
    if (!follows) {
      this.flush();
      this.flushedTick = tick;
    }
    if (this.chunk) this.chunk.frames.push(delta);
    else {
      const opensWithKeyframe = !follows || tick - this.keyframeTick >= KEYFRAME_TICKS;
      if (opensWithKeyframe) this.keyframeTick = tick;
      const frames = [opensWithKeyframe ? keyframe() : delta];
      this.chunk = { firstSeq: seq, firstTick: tick, lastTick: tick, opensWithKeyframe, frames };
    }
    this.chunk.lastTick = tick;
    this.last = { matchId, seq, phase };
    if (phase !== 'playing' || tick - this.flushedTick >= CHUNK_TICKS) this.flush();
  }

  flush(): void {
    const { chunk, last } = this;
    if (!chunk || !last) return;
    this.chunk = undefined;
    this.flushedTick = chunk.lastTick;
    this.outbox.writeLater({ type: 'frames', matchId: last.matchId, epoch: this.epoch, chunk });
    void this.outbox.flush().then((stored) => stored && this.onStored(last.matchId, chunk.lastTick));
  }
}
