import type { Game } from '@fairground/engine';
import { FrameEncoder, type RawSnapshot } from '@fairground/protocol';

/** A snapshot as a change from the one before, and whole. */
export interface Frames {
  delta: string;
  keyframe(): string;
}

export interface EncodedSnapshot {
  snapshot: RawSnapshot;
  /** Real-time games only. */
  live?: Frames;
}

/** Numbers a room's snapshots and encodes each once, for its viewers and for its recording. */
export class SnapshotEncoder {
  private codec: { tables: Game['tables']; encoder: FrameEncoder } | undefined;
  private last: EncodedSnapshot | undefined;

  /** The channel stands for the room in compact frames. */
  constructor(private readonly channel: number) {}

  /** The last snapshot that was encoded. Viewers may have yet to see it. */
  get latest(): RawSnapshot | undefined {
    return this.last?.snapshot;
  }

  isPredictable(stage: unknown, view: object): boolean {
    return stage === this.latest?.stage && this.codec?.encoder.isPredictable(view) === true;
  }

  /**
   * A keyframe is made on demand, which is possible only until the next snapshot is encoded. So with `viewersWillWait`,
   * the keyframe of the previous snapshot, which viewers go on seeing meanwhile, is made now.
   */
  encode(
    game: Game,
    unnumbered: Omit<RawSnapshot, 'seq'>,
    viewersWillWait: boolean,
  ): { encoded: EncodedSnapshot; stored: Frames } {
    const { last, codec } = this;
    // A recovered match keeps its version of the rules, whose tables may not be those of the room's next match.
    this.codec =
      codec && codec.tables === game.tables
        ? codec
        : { tables: game.tables, encoder: new FrameEncoder(this.channel, game.tables ?? {}) };
    const { encoder } = this.codec;
    if (viewersWillWait) last?.live?.keyframe();
    const snapshot = Object.assign(unnumbered, { seq: (last?.snapshot.seq ?? 0) + 1 });
    const delta = encoder.delta(snapshot);
    let keyframe: string | undefined;
    const live = { delta: delta.live, keyframe: () => (keyframe ??= encoder.keyframe('live')) };
    // Only a keyframe tells viewers of new tables.
    if (codec && codec !== this.codec) live.delta = live.keyframe();
    this.last = { snapshot, live: game.realtime ? live : undefined };
    return {
      encoded: this.last,
      stored: { delta: delta.stored, keyframe: () => encoder.keyframe('stored') },
    };
  }
}
