import { LIMITS, type ErrorBody, type RawSnapshot, type Reaction } from '@fairground/protocol';
import { SnapshotEncoder, type EncodedSnapshot } from './snapshot-encoder.ts';
import type { Message, Multicast, Viewer } from '../viewer.ts';

/** Long enough to gather five frames, and short enough that writing to a whole crowd still ends within 250 ms. */
const PACK_MS = 220;

interface BroadcasterSetup {
  roomId: string;
  /** Stands for the room in compact frames. */
  channel: number;
  multicast: Multicast;
  after(ms: number, send: () => void): void;
  isPlayer(viewer: Viewer): boolean;
}

interface Subscription {
  /** The last that it was sent. Undefined if it has missed one, so that a delta will not do. */
  sent: EncodedSnapshot | undefined;
  /** No longer counted, but still owed the snapshots that are waiting for a commit. */
  leaving: boolean;
}

/**
 * Everyone that a room sends to. A crowd costs one write for each socket and packet, so its spectators are sent packs
 * of frames if they can take them, as previews always are. All others get each snapshot at once.
 */
export class Broadcaster {
  readonly encoder: SnapshotEncoder;
  private shown: EncodedSnapshot | undefined;
  private readonly subscriptions = new Map<Viewer, Subscription>();
  /** Every snapshot since the first that somebody is waiting for. */
  private pack: EncodedSnapshot[] = [];
  private counted = 0;

  constructor(private readonly setup: BroadcasterSetup) {
    this.encoder = new SnapshotEncoder(setup.channel);
  }

  get latest(): RawSnapshot | undefined {
    return this.shown?.snapshot;
  }

  /** Previews are not counted. */
  get size(): number {
    return this.counted;
  }

  get viewers(): Viewer[] {
    return [...this.subscriptions.keys()];
  }

  has(viewer: Viewer): boolean {
    return this.subscriptions.get(viewer)?.leaving === false;
  }

  /** The viewer's next snapshot will be a whole one. */
  add(viewer: Viewer): void {
    this.remove(viewer);
    this.subscriptions.set(viewer, { sent: undefined, leaving: false });
    if (!viewer.preview) this.counted++;
    viewer.rooms.add(this.setup.roomId);
  }

  /** Stops counting the viewer. Call the returned function once it has had its last snapshot. */
  beginLeaving(viewer: Viewer): () => void {
    const subscription = this.subscriptions.get(viewer);
    if (this.has(viewer) && !viewer.preview) this.counted--;
    if (subscription) subscription.leaving = true;
    return () => {
      if (this.subscriptions.get(viewer) === subscription) this.remove(viewer);
    };
  }

  remove(viewer: Viewer): void {
    if (this.has(viewer) && !viewer.preview) this.counted--;
    this.subscriptions.delete(viewer);
    viewer.rooms.delete(this.setup.roomId);
  }

  /** `actor` is about to get an ack, so it is never skipped, and never waits. */
  show(encoded: EncodedSnapshot, actor?: Viewer): void {
    this.shown = encoded;
    const isPacking =
      this.counted >= LIMITS.packedCrowd && encoded.live && encoded.snapshot.phase === 'playing';
    const due: Viewer[] = [];
    for (const viewer of this.subscriptions.keys()) {
      const mayWait =
        viewer.preview ||
        (isPacking && viewer.packs && viewer.format === 'compact' && !this.setup.isPlayer(viewer));
      if (!mayWait || viewer === actor) due.push(viewer);
    }
    if (this.pack.length > 0) this.pack.push(encoded);
    else if (due.length < this.subscriptions.size) this.openPack(encoded);
    this.deliver(due, actor);
  }

  /** Repeats the last snapshot as paused. The encoder is ahead of what was shown, so it goes to everyone as JSON. */
  showStoragePause(): void {
    const { latest } = this;
    if (!latest || latest.lobby || latest.phase === 'over') return;
    this.show({
      snapshot: { ...latest, seq: latest.seq + 1, phase: 'paused', pausedBy: 'storage', timer: undefined },
    });
  }

  /** Brings one viewer up to date, with a whole snapshot if it is new or was skipped. */
  catchUp(viewer: Viewer): void {
    this.deliver([viewer], viewer);
  }

  react(reaction: Omit<Reaction, 'roomId'>): void {
    const viewers = this.viewers.filter((viewer) => !viewer.preview && viewer.isKeepingUp());
    this.setup.multicast(viewers, ['reaction', { roomId: this.setup.roomId, ...reaction }]);
  }

  notify(viewer: Viewer, error: ErrorBody): void {
    viewer.send(['room:notice', { roomId: this.setup.roomId, ...error }]);
  }

  /** Sends everyone away. Even a slow reader gets the last snapshot. */
  dismiss(error: ErrorBody): void {
    for (const viewer of this.viewers) {
      this.catchUp(viewer);
      if (this.has(viewer)) this.notify(viewer, error);
      this.remove(viewer);
    }
  }

  private openPack(first: EncodedSnapshot): void {
    this.pack = [first];
    this.setup.after(PACK_MS, () => {
      this.deliver(this.subscriptions.keys());
      this.pack = [];
    });
  }

  /** Those that have the same snapshot, in the same format, share a message. */
  private deliver(viewers: Iterable<Viewer>, actor?: Viewer): void {
    const { shown } = this;
    if (!shown) return;
    const groups: { sent: EncodedSnapshot | undefined; asFrames: boolean; viewers: Viewer[] }[] = [];
    for (const viewer of viewers) {
      const subscription = this.subscriptions.get(viewer);
      if (!subscription || subscription.sent === shown) continue;
      const { sent } = subscription;
      subscription.sent = viewer === actor || viewer.isKeepingUp() ? shown : undefined;
      if (!subscription.sent) continue;
      const asFrames = viewer.format === 'compact';
      const group = groups.find((each) => each.sent === sent && each.asFrames === asFrames);
      if (group) group.viewers.push(viewer);
      else groups.push({ sent, asFrames, viewers: [viewer] });
    }
    for (const { sent, asFrames, viewers } of groups)
      this.setup.multicast(viewers, this.update(sent, shown, asFrames));
  }

  /** A compact viewer needs every snapshot after the one that it has, and a JSON one only the last. */
  private update(
    sent: EncodedSnapshot | undefined,
    { snapshot, live }: EncodedSnapshot,
    asFrames: boolean,
  ): Message {
    if (!live || !asFrames) {
      const hasStage = sent && sent.snapshot.stage === snapshot.stage && snapshot.stage !== undefined;
      return ['snapshot', hasStage ? { ...snapshot, stage: undefined } : snapshot];
    }
    if (!sent) return ['frame', live.keyframe()];
    if (sent.snapshot.seq + 1 === snapshot.seq) return ['frame', live.delta];
    return [
      'frames',
      this.pack.slice(this.pack.indexOf(sent) + 1).flatMap((encoded) => encoded.live?.delta ?? []),
    ];
  }
}
