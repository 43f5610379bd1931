import { LIMITS, type ErrorBody, type RawSnapshot, type Reaction } from '@fairground/protocol';
import type { Clock } from '../../common/clock.ts';
import type { Shot } from './snapshot-encoder.ts';
import type { Message, Multicast, Viewer } from '../viewer.ts';

/** Long enough to gather five frames, and short enough that writing to a whole crowd still ends within 250 ms. */
const PACK_MS = 220;

interface Place {
  /** The last that it was sent. Undefined if it has missed one, so that a delta will not do. */
  has: Shot | undefined;
  /** No longer counted, but still owed the snapshots that are waiting for a commit. */
  leaving: boolean;
}

/**
 * Everyone that a room sends to. A crowd costs one write for each socket and packet, so its spectators are sent packs
 * of frames if they can take them, as previews always are. All others get each shot at once.
 */
export class Audience {
  private shown: Shot | undefined;
  private readonly places = new Map<Viewer, Place>();
  /** Every shot since the first that somebody is waiting for. */
  private pack: Shot[] = [];
  private counted = 0;

  constructor(
    private readonly roomId: string,
    private readonly multicast: Multicast,
    private readonly clock: Pick<Clock, 'after'>,
    private readonly isPlayer: (viewer: Viewer) => boolean,
  ) {}

  get latest(): RawSnapshot | undefined {
    return this.shown?.snapshot;
  }

  /** Previews are not counted. */
  get size(): number {
    return this.counted;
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
    this.places.set(viewer, { has: undefined, leaving: false });
    if (!viewer.preview) this.counted++;
    viewer.rooms.add(this.roomId);
  }

  /** Stops counting the viewer. Call the returned function once it has had its last snapshot. */
  beginLeaving(viewer: Viewer): () => void {
    const place = this.places.get(viewer);
    if (this.has(viewer) && !viewer.preview) this.counted--;
    if (place) place.leaving = true;
    return () => {
      if (this.places.get(viewer) === place) this.remove(viewer);
    };
  }

  remove(viewer: Viewer): void {
    if (this.has(viewer) && !viewer.preview) this.counted--;
    this.places.delete(viewer);
    viewer.rooms.delete(this.roomId);
  }

  /** `actor` is about to get an ack, so it is never skipped, and never waits. */
  show(shot: Shot, actor?: Viewer): void {
    this.shown = shot;
    const isPacking = this.counted >= LIMITS.packedCrowd && shot.live && shot.snapshot.phase === 'playing';
    const due: Viewer[] = [];
    for (const viewer of this.places.keys()) {
      const mayWait =
        viewer.preview ||
        (isPacking && viewer.packs && viewer.format === 'compact' && !this.isPlayer(viewer));
      if (!mayWait || viewer === actor) due.push(viewer);
    }
    if (this.pack.length > 0) this.pack.push(shot);
    else if (due.length < this.places.size) this.openPack(shot);
    this.deliver(due, actor);
  }

  /** Brings one viewer up to date, with a whole snapshot if it is new or was skipped. */
  catchUp(viewer: Viewer): void {
    this.deliver([viewer], viewer);
  }

  react(reaction: Omit<Reaction, 'roomId'>): void {
    const viewers = this.viewers.filter((viewer) => !viewer.preview && viewer.isKeepingUp());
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

  private openPack(first: Shot): void {
    this.pack = [first];
    this.clock.after(PACK_MS, () => {
      this.deliver(this.places.keys());
      this.pack = [];
    });
  }

  /** Those that have the same shot, in the same format, share a message. */
  private deliver(viewers: Iterable<Viewer>, actor?: Viewer): void {
    const { shown } = this;
    if (!shown) return;
    const groups: { has: Shot | undefined; asFrames: boolean; viewers: Viewer[] }[] = [];
    for (const viewer of viewers) {
      const place = this.places.get(viewer);
      if (!place || place.has === shown) continue;
      const { has } = place;
      place.has = viewer === actor || viewer.isKeepingUp() ? shown : undefined;
      if (!place.has) continue;
      const asFrames = viewer.format === 'compact';
      const group = groups.find((each) => each.has === has && each.asFrames === asFrames);
      if (group) group.viewers.push(viewer);
      else groups.push({ has, asFrames, viewers: [viewer] });
    }
    for (const { has, asFrames, viewers } of groups)
      this.multicast(viewers, this.update(has, shown, asFrames));
  }

  /** A compact viewer needs every shot after the one that it has, and a JSON one only the last. */
  private update(has: Shot | undefined, { snapshot, live }: Shot, asFrames: boolean): Message {
    if (!live || !asFrames) {
      const hasStage = has && has.snapshot.stage === snapshot.stage && snapshot.stage !== undefined;
      return ['snapshot', hasStage ? { ...snapshot, stage: undefined } : snapshot];
    }
    if (!has) return ['frame', live.keyframe()];
    if (has.snapshot.seq + 1 === snapshot.seq) return ['frame', live.delta];
    return ['frames', this.pack.slice(this.pack.indexOf(has) + 1).flatMap((shot) => shot.live?.delta ?? [])];
  }
}
