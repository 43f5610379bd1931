import { FrameEncoder, type ErrorBody, type RawSnapshot, type Tables } from '@fairground/protocol';
import type { FrameRecorder } from './frame-recorder.ts';
import type { Multicast, Viewer } from './viewer.ts';

interface Place {
  /** Has the snapshot before the next, so that a delta will do. */
  synced: boolean;
  /** No longer counted, but still owed the snapshots that are waiting for a commit. */
  leaving: boolean;
}

/** Everyone that a room sends to, players and spectators alike. Each snapshot is numbered and encoded once. */
export class Audience {
  latest: RawSnapshot | undefined;
  private readonly places = new Map<Viewer, Place>();
  private readonly encoder: FrameEncoder | undefined;
  private leaving = 0;

  constructor(
    private readonly roomId: string,
    private readonly multicast: Multicast,
    private readonly frames?: { channel: number; tables: Tables; recorder: FrameRecorder },
  ) {
    this.encoder = frames && new FrameEncoder(frames.channel, frames.tables);
  }

  get size(): number {
    return this.places.size - this.leaving;
  }

  get viewers(): Viewer[] {
    return [...this.places.keys()];
  }

  has(viewer: Viewer): boolean {
    return this.places.get(viewer)?.leaving === false;
  }

  /** The viewer's next snapshot will be a whole one. */
  add(viewer: Viewer): void {
    this.remove(viewer);
    this.places.set(viewer, { synced: false, leaving: false });
    viewer.rooms.add(this.roomId);
  }

  /** Stops counting the viewer. Call the returned function once it has had its last snapshot. */
  beginLeaving(viewer: Viewer): () => void {
    const place = this.places.get(viewer);
    if (place && !place.leaving) {
      place.leaving = true;
      this.leaving++;
    }
    return () => {
      if (this.places.get(viewer) === place) this.remove(viewer);
    };
  }

  remove(viewer: Viewer): void {
    if (this.places.get(viewer)?.leaving) this.leaving--;
    this.places.delete(viewer);
    viewer.rooms.delete(this.roomId);
  }

  /** `actor` is about to get an ack, so it is never skipped. */
  show(unnumbered: Omit<RawSnapshot, 'seq'>, actor?: Viewer): void {
    const before = this.latest;
    const snapshot = { ...unnumbered, seq: (before?.seq ?? 0) + 1 };
    const { encoder } = this;
    const delta = encoder?.delta(snapshot);
    this.latest = snapshot;
    if (encoder && delta) this.frames?.recorder.add(snapshot, delta.stored, () => encoder.keyframe('stored'));

    const json: Viewer[] = [];
    const compact: Viewer[] = [];
    for (const [viewer, place] of this.places) {
      if (viewer !== actor && !viewer.isKeepingUp()) place.synced = false;
      else if (!place.synced) this.catchUp(viewer);
      else (delta && viewer.format === 'compact' ? compact : json).push(viewer);
    }
    if (delta && compact.length > 0) this.multicast(compact, ['frame', delta.live]);
    if (json.length === 0) return;
    this.multicast(json, [
      'snapshot',
      snapshot.stage === before?.stage ? { ...snapshot, stage: undefined } : snapshot,
    ]);
  }

  /** Sends the latest snapshot, whole, to a viewer that is new or was skipped. */
  catchUp(viewer: Viewer): void {
    const place = this.places.get(viewer);
    if (!place || place.synced || !this.latest) return;
    place.synced = true;
    const encoder = viewer.format === 'compact' ? this.encoder : undefined;
    viewer.send(encoder ? ['frame', encoder.keyframe('live')] : ['snapshot', this.latest]);
  }

  notify(viewer: Viewer, error: ErrorBody): void {
    viewer.send(['room:notice', { roomId: this.roomId, ...error }]);
  }

  /** Sends everyone away. Even a slow reader gets the last snapshot. */
  dismiss(error: ErrorBody): void {
    for (const [viewer, { leaving }] of this.places) {
      this.catchUp(viewer);
      if (!leaving) this.notify(viewer, error);
      this.remove(viewer);
    }
  }
}
