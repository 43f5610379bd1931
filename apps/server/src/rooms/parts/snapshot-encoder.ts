import type { Frames, Game } from '@fairground/engine';
import { FrameDecoder, FrameEncoder, type RawSnapshot } from '@fairground/protocol';
import type { Viewer } from '../viewer.ts';

export interface EncodedSnapshot {
  snapshot: RawSnapshot;
  /** Real-time games only. */
  live?: Frames;
  /** Party matches only. It changes with the phase, the turn and the like, and a pad needs a snapshot only then. */
  step?: string;
  /** By connection. They are in no frame, so a player who has one is sent JSON. */
  privateViews?: ReadonlyMap<Viewer, unknown>;
}

const NO_VIEW = {};

/** A view that is kept until the next sparse frame outlives the young generation, and is then costly to collect. */
export function dropView(encoded: EncodedSnapshot): void {
  encoded.snapshot.view = NO_VIEW;
}

/** The snapshot for a JSON viewer. A view that was dropped is rebuilt, as compact viewers have it. */
export function wholeSnapshot({ snapshot, live }: EncodedSnapshot): RawSnapshot {
  if (!live || snapshot.view !== NO_VIEW) return snapshot;
  const decoded = new FrameDecoder().decode(live.keyframe());
  const view = decoded.kind === 'snapshot' && decoded.snapshot.view;
  if (typeof view !== 'object' || view === null) throw new Error('A keyframe could not be read back');
  return { ...snapshot, view };
}

/** Numbers a room's snapshots and encodes each once, for its viewers and for its recording. */
export class SnapshotEncoder {
  private codec: { tables: Game['tables']; encoder: FrameEncoder } | undefined;
  private last: EncodedSnapshot | undefined;

  /** The channel stands for the room in compact frames. */
  constructor(private readonly channel: number) {}

  /** The last snapshot that was encoded. Viewers may have yet to see it. */
  get latest(): Omit<RawSnapshot, 'view'> | undefined {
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
