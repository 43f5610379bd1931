import type { ErrorBody, RawSnapshot, Reaction } from '@fairground/protocol';
import type { Clock } from '../clock.ts';
import type { Shot } from './camera.ts';
import type { Multicast, Viewer } from './viewer.ts';

const PREVIEW_MS = 250;

interface Place {
  /** Has the snapshot before the next, so that a delta will do. */
  synced: boolean;
  /** No longer counted, but still owed the snapshots that are waiting for a commit. */
  leaving: boolean;
}

/** Everyone that a room sends to. Players and spectators get each shot at once, and previews get several at a time. */
export class Audience {
  private shown: Shot | undefined;
  private readonly places = new Map<Viewer, Place>();
  private readonly previews = new Map<Viewer, Place>();
  private forPreviews: { shots: Shot[]; before: Shot | undefined } | undefined;
  private leaving = 0;

  constructor(
    private readonly roomId: string,
    private readonly multicast: Multicast,
    private readonly clock: Clock,
  ) {}

  get latest(): RawSnapshot | undefined {
    return this.shown?.snapshot;
  }

  /** Previews are not counted. */
  get size(): number {
    return this.places.size - this.leaving;
  }

  get viewers(): Viewer[] {
    return [...this.places.keys(), ...this.previews.keys()];
  }

  has(viewer: Viewer): boolean {
    return this.groupOf(viewer).get(viewer)?.leaving === false;
  }

  /** The viewer's next snapshot will be a whole one. */
  add(viewer: Viewer): void {
    this.remove(viewer);
    this.groupOf(viewer).set(viewer, { synced: false, leaving: false });
    viewer.rooms.add(this.roomId);
  }

  /** Stops counting the viewer. Call the returned function once it has had its last snapshot. */
  beginLeaving(viewer: Viewer): () => void {
    const group = this.groupOf(viewer);
    const place = group.get(viewer);
    if (place && !place.leaving) {
      place.leaving = true;
      if (!viewer.preview) this.leaving++;
    }
    return () => {
      if (group.get(viewer) === place) this.remove(viewer);
    };
  }

  remove(viewer: Viewer): void {
    if (this.places.get(viewer)?.leaving) this.leaving--;
    this.groupOf(viewer).delete(viewer);
    viewer.rooms.delete(this.roomId);
  }

  /** `actor` is about to get an ack, so it is never skipped. */
  show(shot: Shot, actor?: Viewer): void {
    const before = this.shown;
    this.shown = shot;
    this.deliver(this.places, [shot], before, actor);
    if (this.previews.size > 0 && !this.forPreviews) {
      this.forPreviews = { shots: [], before };
      this.clock.after(PREVIEW_MS, () => this.showPreviews());
    }
    this.forPreviews?.shots.push(shot);
  }

  /** Sends the latest snapshot, whole, to a viewer that is new or was skipped. */
  catchUp(viewer: Viewer): void {
    if (viewer.preview) this.showPreviews();
    const place = this.groupOf(viewer).get(viewer);
    if (!place || place.synced || !this.shown) return;
    place.synced = true;
    const { snapshot, live } = this.shown;
    viewer.send(live && viewer.format === 'compact' ? ['frame', live.keyframe()] : ['snapshot', snapshot]);
  }

  react(reaction: Omit<Reaction, 'roomId'>): void {
    const viewers = [...this.places.keys()].filter((viewer) => viewer.isKeepingUp());
    this.multicast(viewers, ['reaction', { roomId: this.roomId, ...reaction }]);
  }

  notify(viewer: Viewer, error: ErrorBody): void {
    viewer.send(['room:notice', { roomId: this.roomId, ...error }]);
  }

  /** Sends everyone away. Even a slow reader gets the last snapshot. */
  dismiss(error: ErrorBody): void {
    for (const viewer of this.viewers) {
      this.catchUp(viewer);
      if (this.has(viewer)) this.notify(viewer, error);
      this.remove(viewer);
    }
  }

  private groupOf(viewer: Viewer): Map<Viewer, Place> {
    return viewer.preview ? this.previews : this.places;
  }

  private showPreviews(): void {
    const waiting = this.forPreviews;
    this.forPreviews = undefined;
    if (waiting) this.deliver(this.previews, waiting.shots, waiting.before);
  }

  /** The shots run up to the latest. A compact viewer needs them all, and a JSON one only the last. */
  private deliver(group: Map<Viewer, Place>, shots: Shot[], before: Shot | undefined, actor?: Viewer): void {
    if (!this.shown) return;
    const { snapshot, live } = this.shown;
    const json: Viewer[] = [];
    const compact: Viewer[] = [];
    for (const [viewer, place] of group) {
      if (viewer !== actor && !viewer.isKeepingUp()) place.synced = false;
      else if (!place.synced) this.catchUp(viewer);
      else (live && viewer.format === 'compact' ? compact : json).push(viewer);
    }
    if (live && compact.length > 0) {
      const deltas = shots.flatMap((shot) => shot.live?.delta ?? []);
      this.multicast(compact, deltas.length === 1 ? ['frame', live.delta] : ['frames', deltas]);
    }
    if (json.length === 0) return;
    const isSameStage = snapshot.stage === before?.snapshot.stage;
    this.multicast(json, ['snapshot', isSameStage ? { ...snapshot, stage: undefined } : snapshot]);
  }
}
