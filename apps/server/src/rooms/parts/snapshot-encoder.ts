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
  private lens: { tables: Game['tables']; encoder: FrameEncoder } | undefined;
  private last: Shot | undefined;

  /** The channel stands for the room in compact frames. */
  constructor(private readonly channel: number) {}

  /**
   * A keyframe is made on demand, and only until the next shot. So if viewers will have to wait for this one, say so,
   * and the one that they are left with is made now.
   */
  take(
    game: Game,
    unnumbered: Omit<RawSnapshot, 'seq'>,
    viewersWillWait: boolean,
  ): { shot: Shot; stored: Frames } {
    const { last, lens } = this;
    // A recovered match keeps its version of the rules, whose tables may not be those of the room's next match.
    this.lens =
      lens && lens.tables === game.tables
        ? lens
        : { tables: game.tables, encoder: new FrameEncoder(this.channel, game.tables ?? {}) };
    const { encoder } = this.lens;
    if (viewersWillWait) last?.live?.keyframe();
    const snapshot = Object.assign(unnumbered, { seq: (last?.snapshot.seq ?? 0) + 1 });
    const delta = encoder.delta(snapshot);
    let keyframe: string | undefined;
    const live = { delta: delta.live, keyframe: () => (keyframe ??= encoder.keyframe('live')) };
    // Only a keyframe tells viewers of new tables.
    if (lens && lens !== this.lens) live.delta = live.keyframe();
    this.last = { snapshot, live: game.realtime ? live : undefined };
    return { shot: this.last, stored: { delta: delta.stored, keyframe: () => encoder.keyframe('stored') } };
  }
}
