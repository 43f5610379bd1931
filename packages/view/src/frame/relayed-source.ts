import { Listeners, type Snapshot } from '@fairground/protocol';
import type { ReplayClock, SnapshotSource } from '../match/source.ts';
import type { PageMessage } from './messages.ts';

/** A room or a replay, as the page relays it into the frame. */
export class RelayedSource implements SnapshotSource {
  readonly snapshots = new Listeners<Snapshot>();
  readonly playback: (ReplayClock & { state: ReplayClock['state'] }) | undefined;
  private moments: ReturnType<ReplayClock['around']>;

  constructor(
    public snapshot: Snapshot,
    isReplay: boolean,
  ) {
    const state = { take: this, atMs: 0, speed: 1, paused: true, halt: undefined };
    this.playback = isReplay ? { state, around: () => this.moments } : undefined;
  }

  receive(snapshot: Snapshot): void {
    this.snapshot = this.withStage(snapshot);
    this.snapshots.emit(this.snapshot);
  }

  setClock({ state, around }: Extract<PageMessage, { type: 'clock' }>): void {
    Object.assign(this.playback?.state ?? {}, state);
    for (const moment of around ? [around.from, around.to] : []) this.withStage(moment.snapshot);
    this.moments = around;
  }

  private withStage(snapshot: Snapshot): Snapshot {
    return Object.assign(snapshot, { stage: snapshot.stage ?? this.snapshot.stage });
  }
}
