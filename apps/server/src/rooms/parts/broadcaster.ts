import { LIMITS, type ErrorBody, type RawSnapshot, type Reaction } from '@fairground/protocol';
import type { Clock } from '../../common/clock.ts';
import type { Lane } from '../../common/queues/work-queue.ts';
import { dropView, SnapshotEncoder, wholeSnapshot, type EncodedSnapshot } from './snapshot-encoder.ts';
import type { Message, Multicast, Viewer } from '../viewer.ts';

/** Long enough to gather five frames, and short enough that writing to a whole crowd still ends within 250 ms. */
const PACK_MS = 220;
/** A viewer who has missed more frames than this gets a keyframe. */
const LONGEST_PACK = 32;
/** Writing to this many sockets takes about a millisecond. */
const VIEWERS_PER_JOB = 50;
/** With no more viewers than this, a game without ticks never makes a spectator skip a move. */
const FEW_VIEWERS = 16;

interface BroadcasterSetup {
  roomId: string;
  /** Stands for the room in compact frames. */
  channel: number;
  multicast: Multicast;
  lane: Lane;
  clock: Clock;
  /** Runs a delayed send, unless the room may no longer send anything. */
  guard(send: () => void): void;
  players(): Viewer[];
}

interface Subscription {
  /** The last that it was sent. Undefined if it has missed one, so that a delta will not do. */
  sent: EncodedSnapshot | undefined;
  /** No longer counted, but still owed the snapshots that are waiting for a commit. */
  leaving: boolean;
  isPad: boolean;
}

function takesPacks({ preview, packs, format }: Viewer): boolean {
  return format === 'compact' && (preview === true || packs === true);
}

/** The whole snapshot, less a stage that the viewer has. */
function jsonUpdate(sent: EncodedSnapshot | undefined, shown: EncodedSnapshot): RawSnapshot {
  const whole = wholeSnapshot(shown);
  return sent && sent.snapshot.stage === whole.stage && whole.stage !== undefined
    ? { ...whole, stage: undefined }
    : whole;
}

function needsEveryFrame({ sparse, format }: Viewer): boolean {
  return !sparse || format !== 'compact';
}

/**
 * Everyone that a room sends to. Players get each snapshot at once. Spectators get it through the work queue, so on a
 * busy server they get fewer, and delay no tick. A crowd costs one write for each socket and packet, so its spectators
 * are sent packs of frames if they can take them, as previews always are.
 */
export class Broadcaster {
  readonly encoder: SnapshotEncoder;
  private shown: EncodedSnapshot | undefined;
  private readonly subscriptions = new Map<Viewer, Subscription>();
  /** While there are spectators: the last few deltas, up to that of the snapshot on show. */
  private readonly deltas: string[] = [];
  private counted = 0;
  private needingEveryFrame = 0;
  private isPackOpen = false;
  private isSendingToSpectators = false;
  /** Which spectators are to be brought up to date next: those who take each snapshot as it comes, or all. */
  private due: 'prompt' | 'all' | undefined;

  constructor(private readonly setup: BroadcasterSetup) {
    this.encoder = new SnapshotEncoder(setup.channel);
  }

  get latest(): Omit<RawSnapshot, 'view'> | undefined {
    return this.shown?.snapshot;
  }

  /** Previews are not counted. */
  get size(): number {
    return this.counted;
  }

  get isEmpty(): boolean {
    return this.subscriptions.size === 0;
  }

  /** Whether frames that hold nothing new may be left out. */
  get isSparse(): boolean {
    return this.needingEveryFrame === 0;
  }

  get viewers(): Viewer[] {
    return [...this.subscriptions.keys()];
  }

  has(viewer: Viewer): boolean {
    return this.subscriptions.get(viewer)?.leaving === false;
  }

  /** The viewer's next snapshot will be a whole one. */
  add(viewer: Viewer, isPad: boolean = false): void {
    this.remove(viewer);
    this.subscriptions.set(viewer, { sent: undefined, leaving: false, isPad });
    if (!viewer.preview) this.counted++;
    if (needsEveryFrame(viewer)) this.needingEveryFrame++;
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
    if (this.subscriptions.delete(viewer) && needsEveryFrame(viewer)) this.needingEveryFrame--;
    viewer.rooms.delete(this.setup.roomId);
  }

  /** `actor` is about to get an ack, so it is never skipped, and never waits. */
  show(encoded: EncodedSnapshot, actor?: Viewer): void {
    const isSameStep = encoded.step !== undefined && encoded.step === this.shown?.step;
    this.shown = encoded;
    const { deltas, subscriptions } = this;
    // Telling a whole party of each of its moves would cost the square of its size.
    if (isSameStep && !encoded.live && subscriptions.size > FEW_VIEWERS) {
      if (actor) this.catchUp(actor);
      return this.openPack();
    }
    const first =
      subscriptions.size <= FEW_VIEWERS && !encoded.live
        ? this.viewers.filter(({ preview }) => !preview)
        : this.setup.players();
    const hasOthers = subscriptions.size > first.length;
    if (!hasOthers || !encoded.live) deltas.length = 0;
    else if (deltas.push(encoded.live.delta) > LONGEST_PACK) deltas.shift();
    this.deliver(actor ? [...first, actor] : first, actor);
    if (hasOthers) this.sendToSpectators('prompt');
    if (this.isSparse && encoded.live && encoded.snapshot.phase === 'playing') dropView(encoded);
  }

  /** Repeats the last snapshot as paused. The encoder is ahead of what was shown, so it goes to everyone as JSON. */
  showStoragePause(): void {
    const latest = this.shown && wholeSnapshot(this.shown);
    if (!latest || latest.lobby || latest.phase === 'over') return;
    this.show({
      snapshot: { ...latest, seq: latest.seq + 1, phase: 'paused', pausedBy: 'storage', timer: undefined },
      privateViews: this.shown?.privateViews,
    });
  }

  /** Brings one viewer up to date, with a whole snapshot if it is new or was skipped. */
  catchUp(viewer: Viewer): void {
    this.deliver([viewer], viewer);
  }

  /** Spectators miss it if the room's queue is backed up. */
  react(reaction: Omit<Reaction, 'roomId'>): void {
    const { lane, roomId, multicast } = this.setup;
    const send = (viewers: Viewer[]): void =>
      multicast(
        viewers.filter((viewer) => !viewer.preview && viewer.isKeepingUp()),
        ['reaction', { roomId, ...reaction }],
      );
    if (this.subscriptions.size <= FEW_VIEWERS) send(this.viewers);
    else if (lane.jobs.length > LIMITS.roomReactionsPerSecond) send(this.setup.players());
    else this.inParts(this.viewers, send);
  }

  notify(viewer: Viewer, error: ErrorBody): void {
    viewer.send(['room:notice', { roomId: this.setup.roomId, ...error }]);
  }

  /** Sends everyone away. Even a slow reader gets the last snapshot. */
  dismiss(error: ErrorBody): void {
    const dismissAll = (viewers: Viewer[]): void => {
      for (const viewer of viewers) {
        this.catchUp(viewer);
        if (this.has(viewer)) this.notify(viewer, error);
        this.remove(viewer);
      }
    };
    dismissAll(this.subscriptions.size <= FEW_VIEWERS ? this.viewers : this.setup.players());
    this.inParts(this.viewers, dismissAll);
  }

  /** One pass at a time. Snapshots that are shown during a pass share the next. */
  private sendToSpectators(whom: 'prompt' | 'all'): void {
    if (this.due !== 'all') this.due = whom;
    if (this.isSendingToSpectators) return;
    const isPacking =
      this.counted >= LIMITS.packedCrowd && this.shown?.live && this.latest?.phase === 'playing';
    const viewers =
      this.due === 'all'
        ? this.viewers
        : this.viewers.filter((viewer) => !viewer.preview && !(isPacking && takesPacks(viewer)));
    if (viewers.length < this.subscriptions.size) this.openPack();
    this.due = undefined;
    this.isSendingToSpectators = true;
    this.inParts(
      viewers,
      (some) => this.deliver(some),
      () => {
        this.isSendingToSpectators = false;
        if (this.due) this.sendToSpectators(this.due);
      },
    );
  }

  private openPack(): void {
    if (this.isPackOpen) return;
    this.isPackOpen = true;
    this.setup.clock.after(PACK_MS, () => {
      this.isPackOpen = false;
      this.sendToSpectators('all');
    });
  }

  private inParts(viewers: Viewer[], send: (some: Viewer[]) => void, onDone?: () => void): void {
    if (viewers.length === 0) return onDone?.();
    this.setup.lane.post(() => {
      const some = viewers.splice(0, VIEWERS_PER_JOB);
      this.setup.guard(() => send(some));
      this.inParts(viewers, send, onDone);
    });
  }

  /** Those that have the same snapshot, in the same format, share a message. */
  private deliver(viewers: Iterable<Viewer>, actor?: Viewer): void {
    const { shown } = this;
    if (!shown) return;
    const groups: { sent: EncodedSnapshot | undefined; like: Viewer; viewers: Viewer[] }[] = [];
    for (const viewer of viewers) {
      const subscription = this.subscriptions.get(viewer);
      if (!subscription || subscription.sent === shown) continue;
      const { isPad } = subscription;
      const hasPrivateView = shown.privateViews?.has(viewer) === true;
      // One who was last sent JSON for the sake of a private view has no frame for a delta to follow.
      const sent =
        hasPrivateView || !subscription.sent?.privateViews?.has(viewer) ? subscription.sent : undefined;
      if (isPad && viewer !== actor && shown.step !== undefined && sent?.step === shown.step) continue;
      subscription.sent = viewer === actor || viewer.isKeepingUp() ? shown : undefined;
      if (!subscription.sent) continue;
      if (hasPrivateView) {
        viewer.send(['snapshot', { ...jsonUpdate(sent, shown), private: shown.privateViews?.get(viewer) }]);
        continue;
      }
      const group = groups.find(
        ({ like, sent: theirs }) =>
          theirs === sent && like.format === viewer.format && takesPacks(like) === takesPacks(viewer),
      );
      if (group) group.viewers.push(viewer);
      else groups.push({ sent, like: viewer, viewers: [viewer] });
    }
    for (const { sent, like, viewers } of groups)
      this.setup.multicast(viewers, this.update(sent, shown, like));
  }

  /** A compact viewer needs every snapshot after the one that it has, and a JSON one only the last. */
  private update(sent: EncodedSnapshot | undefined, shown: EncodedSnapshot, viewer: Viewer): Message {
    const { snapshot, live } = shown;
    if (!live || viewer.format !== 'compact') return ['snapshot', jsonUpdate(sent, shown)];
    const missed = sent ? snapshot.seq - sent.snapshot.seq : Infinity;
    if (missed === 1) return ['frame', live.delta];
    return missed <= this.deltas.length && takesPacks(viewer)
      ? ['frames', this.deltas.slice(-missed)]
      : ['frame', live.keyframe()];
  }
}
