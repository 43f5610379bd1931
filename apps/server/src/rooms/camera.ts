import type { Game } from '@fairground/engine';
import { FrameEncoder, type RawSnapshot } from '@fairground/protocol';

/** A snapshot as a change from the one before, and whole. */
export interface Frames {
  delta: string;
  keyframe(): string;
}

export interface Shot {
  snapshot: RawSnapshot;
  /** Real-time games only. */
  live?: Frames;
}

/** Numbers a room's snapshots and encodes each once, for its viewers and for its recording. */
export class Camera {
  private readonly encoder: FrameEncoder;
  private last: Shot | undefined;

  /** The channel stands for the room in compact frames. */
  constructor(
    private readonly game: Game,
    channel: number,
  ) {
    this.encoder = new FrameEncoder(channel, game.tables ?? {});
  }

  /**
   * A keyframe is made on demand, and only until the next shot. So if viewers will have to wait for this one, say so,
   * and the one that they are left with is made now.
   */
  take(unnumbered: Omit<RawSnapshot, 'seq'>, viewersWillWait: boolean): { shot: Shot; stored: Frames } {
    const { encoder, last } = this;
    if (viewersWillWait) last?.live?.keyframe();
    const snapshot = { ...unnumbered, seq: (last?.snapshot.seq ?? 0) + 1 };
    const delta = encoder.delta(snapshot);
    let keyframe: string | undefined;
    const live = { delta: delta.live, keyframe: () => (keyframe ??= encoder.keyframe('live')) };
    this.last = { snapshot, live: this.game.realtime ? live : undefined };
    return { shot: this.last, stored: { delta: delta.stored, keyframe: () => encoder.keyframe('stored') } };
  }
}
