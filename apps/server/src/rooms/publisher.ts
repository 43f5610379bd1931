import type { Recording } from '@fairground/engine';
import type { RawSnapshot } from '@fairground/protocol';
import type { Timers } from './parts/timers.ts';
import type { RoomState } from './room-state.ts';
import { privateViewsOf, stepOf, takeSnapshot } from './snapshot.ts';
import type { Viewer } from './viewer.ts';

/** A real-time match's frames are stored this often. */
const FRAME_STORE_MS = 500;
/** They are stored on multiples of this, so that many rooms share each transaction and few ticks have one. */
const FRAME_STORE_GRID_MS = 100;

/** Takes a room's snapshots, adds them to the match's recording, and sends them to the viewers. */
export class Publisher {
  /** The scores in the last snapshot that was sent. */
  shownScores: number[] = [];
  private cancelFrameStore: (() => void) | undefined;

  constructor(
    private readonly state: RoomState,
    private readonly epoch: number,
    private readonly timers: Timers,
    /** Called once storage has caught up, if play was paused to wait for it. */
    private readonly onFramesStored: () => void,
  ) {}

  /** Only the view and the stage can have changed, so the rest of the last snapshot is used again. */
  publishFrame(mayOmit: boolean): void {
    const { broadcaster, match, session } = this.state;
    const { encoder, isSparse } = broadcaster;
    const [stage, view] = [match.stage(), match.view()];
    if (match.game.party) this.updatePads();
    if (mayOmit && isSparse && !match.game.hasPrivateViews && encoder.isPredictable(stage, view)) return;
    session.restartInterval();
    const { latest } = encoder;
    this.publish(
      undefined,
      latest && !latest.timer ? { ...latest, stage, view, toMove: match.toMove() } : undefined,
    );
  }

  /** Records a snapshot, and sends it once all before it is stored. */
  publish(
    actor: Viewer | undefined,
    snapshot: Omit<RawSnapshot, 'seq'> = takeSnapshot(this.state, this.epoch, this.timers),
  ): void {
    const { state } = this;
    const { broadcaster, outbox, match, clock } = state;
    const { recording } = state.session;
    const { encoded, stored } = broadcaster.encoder.encode(match.game, snapshot, outbox.isHolding);
    if (match.game.party) encoded.step = stepOf(state, snapshot);
    if (match.game.hasPrivateViews && match.started) encoded.privateViews = privateViewsOf(state);
    const scores = match.scores();
    if (recording.add(encoded.snapshot, stored, scores)) {
      // A commit for any other reason takes the log with it, and the frames must not be left behind.
      if (!match.game.realtime || snapshot.phase !== 'playing' || outbox.isHolding)
        this.storeFrames(recording);
      else
        this.cancelFrameStore ??= clock.after(FRAME_STORE_MS - (clock.elapsed() % FRAME_STORE_GRID_MS), () =>
          this.storeFrames(recording),
        );
    }
    outbox.send(() => {
      this.shownScores = scores;
      broadcaster.show(encoded, actor);
    });
  }

  storeFrames(recording: Recording): void {
    const { outbox } = this.state;
    this.cancelFrameStore?.();
    this.cancelFrameStore = undefined;
    const chunks = recording.takeChunks();
    const last = chunks.at(-1);
    if (!last) return;
    for (const chunk of chunks) outbox.writeLater({ type: 'frames', matchId: recording.matchId, chunk });
    void outbox.flush().then((isStored) => {
      const wasWaiting = recording.isAheadOfStorage;
      if (isStored) recording.storedTick = last.lastTick;
      if (isStored && wasWaiting) this.onFramesStored();
    });
  }

  private updatePads(): void {
    const { session, seats, outbox, data } = this.state;
    const updates = session.padFeed.next(data.id, seats.pads);
    if (updates.length === 0) return;
    outbox.send(() => {
      for (const [viewer, update] of updates) if (viewer.isKeepingUp()) viewer.send(['pad', update]);
    });
  }
}
