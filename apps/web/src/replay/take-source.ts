import type { Take } from '@fairground/client';
import { EVENT_TICKS, type Snapshot } from '@fairground/protocol';
import { blendViews, type Topology } from '../stage/blend.ts';
import type { FieldSnapshot } from '../stage/renderer.ts';
import type { Source } from '../stage/timeline.ts';

/** The stage's picture from a recording. The next frame is always known, so it needs no jitter buffer. */
export class TakeSource<S extends FieldSnapshot> implements Source<S> {
  private shown: { from: S; to: S; tick: number } | undefined;
  private lastEventId = -1;

  constructor(
    private readonly take: Take,
    private readonly isField: (snapshot: Snapshot) => snapshot is Snapshot & S,
  ) {}

  /** The last explosion plays out after the end. */
  get pace(): number {
    const { paused, halt, speed } = this.take.playback.state;
    return paused || halt === 'loading' ? 0 : speed;
  }

  advance(nowMs: number, topology: Topology): ReturnType<Source<S>['advance']> {
    const isFirst = !this.shown;
    this.shown = this.locate(nowMs) ?? this.shown;
    if (!this.shown) return undefined;
    const { from, to, tick } = this.shown;
    const reached = (to.view.events ?? []).filter(
      (event) => event.id > this.lastEventId && event.tick <= tick + 1,
    );
    this.lastEventId = reached.at(-1)?.id ?? this.lastEventId;
    const snapshot = tick - from.view.tick < to.view.tick - tick ? from : to;
    return {
      snapshot,
      latest: snapshot,
      view: blendViews(from.view, to.view, tick, topology),
      // What happened just before a seek's target is not shown happening.
      events: isFirst ? [] : reached.filter((event) => tick - event.tick < EVENT_TICKS),
    };
  }

  private locate(nowMs: number): typeof this.shown {
    const { playback } = this.take;
    const around = playback.state.take === this.take ? playback.around(nowMs) : undefined;
    const from = around?.from.snapshot ?? this.take.snapshot;
    const to = around?.to.snapshot ?? from;
    if ((!around && this.shown) || !this.isField(from) || !this.isField(to)) return undefined;
    const spanMs = around ? around.to.atMs - around.from.atMs : 0;
    const share = around && spanMs > 0 ? (around.atMs - around.from.atMs) / spanMs : 0;
    return { from, to, tick: from.view.tick + share * (to.view.tick - from.view.tick) };
  }
}
