import { EVENT_TICKS, type RawSnapshot } from '@fairground/protocol';
import type { ReplayClock, SnapshotSource } from '../../match/source.ts';
import { pictureAt } from './blend.ts';
import type { FrameSource } from './jitter-buffer.ts';
import type { FieldSnapshot, Topology } from './renderer.ts';

/** The stage's picture from a recording. The next frame is always known, so it needs no jitter buffer. */
export class ReplayFrames<S extends FieldSnapshot> implements FrameSource<S> {
  private shown: { from: S; to: S; tick: number } | undefined;
  private lastEventId = -1;

  constructor(
    private readonly source: SnapshotSource<S>,
    private readonly playback: ReplayClock,
  ) {}

  /** The last explosion plays out after the end. */
  get pace(): number {
    const { paused, halt, speed } = this.playback.state;
    return paused || halt === 'loading' ? 0 : speed;
  }

  advance(nowMs: number, topology: Topology): ReturnType<FrameSource<S>['advance']> {
    const isFirst = !this.shown;
    this.shown = this.locate(nowMs) ?? this.shown;
    if (!this.shown) return undefined;
    const { from, to, tick } = this.shown;
    const reached = (to.view.events ?? []).filter(
      (event) => event.id > this.lastEventId && event.tick <= tick + 1,
    );
    this.lastEventId = reached.at(-1)?.id ?? this.lastEventId;
    const { snapshot, view } = pictureAt(from, to, tick, topology);
    return {
      snapshot,
      latest: snapshot,
      view,
      // What happened just before a seek's target is not shown happening.
      events: isFirst ? [] : reached.filter((event) => tick - event.tick < EVENT_TICKS),
    };
  }

  /** A playback knows no game's types, but all of its snapshots are of the source's game. */
  private isOwn(snapshot: RawSnapshot): snapshot is S {
    return snapshot.game === this.source.snapshot.game;
  }

  private locate(nowMs: number): typeof this.shown {
    const { playback, source } = this;
    const around = Object.is(playback.state.take, source) ? playback.around(nowMs) : undefined;
    if (!around && this.shown) return undefined;
    const [from, to] = around
      ? [around.from.snapshot, around.to.snapshot]
      : [source.snapshot, source.snapshot];
    if (!this.isOwn(from) || !this.isOwn(to)) return undefined;
    const spanMs = around ? around.to.atMs - around.from.atMs : 0;
    const share = around && spanMs > 0 ? (around.atMs - around.from.atMs) / spanMs : 0;
    return { from, to, tick: from.view.tick + share * (to.view.tick - from.view.tick) };
  }
}
