import type { Game } from '@fairground/engine';
import {
  LIMITS,
  refuse,
  type EndReason,
  type ErrorCode,
  type Refusal,
  type Reply,
} from '@fairground/protocol';
import type { Calendar } from '../common/calendar.ts';
import type { Clock } from '../common/clock.ts';
import { tokenBucket, type Allowance } from '../common/rates.ts';
import { Alarms, type Alarm } from './parts/timers.ts';
import { Audience } from './parts/broadcaster.ts';
import { Camera } from './parts/snapshot-encoder.ts';
import { deadlinesOf, visibleTimer } from './deadlines.ts';
import { takeSnapshot } from './snapshot.ts';
import type { RestoredMatch } from './parts/match-session.ts';
import { Outbox } from './parts/outbox.ts';
import type { RoomData, RoomStore, Write } from './store.ts';
import { Table } from './room-state.ts';
import type { Tenure } from './tenure.ts';
import type { TickLoop } from './tick-loop.ts';
import type { Multicast, Viewer } from './viewer.ts';

/** After this many at once, news of spectators coming and going is gathered up. */
const CROWD = 32;
const CROWD_NEWS_MS = 500;
const AWAY_TOO_LONG = 'Your link was down for too long, so the others played on without you.';

export interface RoomSetup {
  data: RoomData;
  epoch: number;
  game: Game;
  recovered?: RestoredMatch;
  /** Stands for the room in compact frames. */
  channel: number;
  clock: Clock;
  store: RoomStore;
  tenure: Tenure;
  loop: TickLoop;
  multicast: Multicast;
  calendar: Calendar;
  onTournamentChanged: (tournamentId: string) => void;
  onClosed(): void;
  onCrashed(error: unknown): void;
  /** What is stored is now unknown. This room is finished, and another must be loaded in its place. */
  onStorageFailed(error: unknown): void;
}

/** Runs a table: takes changes in order, keeps its timers, stores it, then shows it. An exception ends only this room. */
export class RoomRunner {
  readonly table: Table;
  readonly audience: Audience;
  readonly outbox: Outbox;
  /** The scores in the audience's latest snapshot. */
  shownScores: number[] = [];
  /** When a player last did anything: the date for the hall, and the clock's own time for the idle timer. */
  active = { at: 0, elapsed: 0 };
  private haltedBy: ErrorCode | undefined;
  private readonly alarms: Alarms;
  private readonly camera: Camera;
  private readonly mayTellOfSpectators: Allowance;
  private savedData = '';
  private crowdChanged = false;

  constructor(private readonly setup: RoomSetup) {
    const { data, game, clock, calendar, onTournamentChanged } = setup;
    this.alarms = new Alarms(clock);
    this.mayTellOfSpectators = tokenBucket(clock, 1000 / CROWD_NEWS_MS, CROWD);
    let isNew = !setup.recovered;
    const commit = (writes: Write[]): Promise<void> => {
      const fence = { roomId: data.id, epoch: setup.epoch, isNew, owner: setup.tenure.owner };
      isNew = false;
      return setup.store.commit(writes, fence);
    };
    this.outbox = new Outbox(commit, (error) => this.storageFailed(error));
    this.camera = new Camera(setup.channel);
    this.audience = new Audience(
      data.id,
      setup.multicast,
      { after: (ms, show) => clock.after(ms, () => setup.tenure.holds() && show()) },
      (viewer) => !!this.table.roster.playedBy(viewer),
    );
    const onCaughtUp = (): void => this.happen(() => this.changed());
    const onUnseated = (viewer: Viewer): void =>
      this.send(() => this.audience.notify(viewer, refuse('not_seated', AWAY_TOO_LONG).error));
    this.table = new Table(
      data,
      { game, clock, calendar, outbox: this.outbox, onCaughtUp, onUnseated, onTournamentChanged },
      setup.recovered,
    );
    this.notePlayerActive();
  }

  /** Why the room takes no more commands. The lease is read each time, since a frozen process's timers ring in any order. */
  get halted(): ErrorCode | undefined {
    return this.haltedBy ?? (this.setup.tenure.holds() ? undefined : 'room_moving');
  }

  /** Runs a command now, and answers once all before the answer is stored and shown. */
  command<Answer extends Reply>(run: () => Answer): Promise<Answer | Refusal> {
    if (this.halted) return Promise.resolve(refuse(this.halted));
    if (this.outbox.backlog >= LIMITS.unstoredEffects) return Promise.resolve(refuse('storage_unavailable'));
    const answer = this.guard(run) ?? refuse('room_failed');
    return new Promise((resolve) =>
      this.outbox.send(
        () => resolve(this.setup.tenure.holds() ? answer : refuse('room_moving')),
        () => resolve(refuse('storage_unavailable')),
      ),
    );
  }

  /** Runs a change that nobody waits on. */
  happen(run: () => void): void {
    if (!this.halted) this.guard(run);
  }

  /** Follows every change to the table. */
  changed(actor?: Viewer): void {
    const { table } = this;
    if (!table.data.spectating) this.showOutSpectators();
    table.settle(() => this.publish(actor));
    if (table.roster.members.length === 0) return this.close('left', 'room_closed', actor);
    const json = JSON.stringify(table.data);
    if (json !== this.savedData)
      this.outbox.write({ type: 'room', id: table.data.id, epoch: this.setup.epoch, json });
    this.savedData = json;
    this.setup.loop.set(this.step, table.match.game.realtime && table.status.phase === 'playing');
    this.crowdChanged = false;
    this.setAlarms();
    this.publish(actor);
  }

  /** Telling a crowd of each arrival would cost the square of its size. */
  spectatorsChanged(actor?: Viewer): void {
    if (this.mayTellOfSpectators()) return this.publish(actor);
    this.crowdChanged = true;
    this.setAlarms();
  }

  notePlayerActive(): void {
    const { clock } = this.setup;
    this.active = { at: clock.now(), elapsed: clock.elapsed() };
  }

  /** Runs an effect in its turn, once all before it is stored. */
  send(effect: () => void): void {
    this.outbox.send(() => this.setup.tenure.holds() && this.guard(effect));
  }

  close(reason: EndReason, notice: ErrorCode, actor?: Viewer): void {
    this.halt('room_not_found');
    this.outbox.write({ type: 'roomClosed', id: this.table.data.id });
    try {
      this.table.putAway(reason);
      this.publish(actor);
    } finally {
      this.outbox.send(() => {
        this.audience.dismiss(refuse(notice).error);
        this.setup.onClosed();
      });
    }
  }

  /** Stores everything and stops, for a shutdown. The room carries on at the next start, or on another node. */
  async stop(reason: ErrorCode): Promise<void> {
    // With a checkpoint, the next owner has nothing to re-run.
    if (!this.halted) this.table.live.checkpoint();
    this.halt(this.halted ?? reason);
    this.table.live.recording.flush();
    await this.outbox.flush();
  }

  /** Stops without a word, since the room is no longer this runner's to store or show. */
  abandon(): void {
    this.halt('room_moving');
    this.outbox.abandon();
  }

  private readonly step = (): void => this.happen(this.tick);

  private readonly tick = (): void => {
    const { live, roster } = this.table;
    const isFrameDue = live.step();
    const silent = roster.countTick();
    for (const member of silent) this.table.hold(member, []);
    if (silent.length > 0 || (isFrameDue && (live.match.dueEnd() || live.recording.outranStorage)))
      this.changed();
    else if (isFrameDue) this.publish();
  };

  private publish(actor?: Viewer): void {
    const { table, audience } = this;
    const spectators = audience.size - table.roster.connected;
    const snapshot = takeSnapshot(table, {
      epoch: this.setup.epoch,
      spectators,
      timer: visibleTimer(this.alarms),
    });
    const { shot, stored } = this.camera.take(table.match.game, snapshot, this.outbox.isHolding);
    const scores = table.match.scores();
    table.live.recording.add(shot.snapshot, stored, scores);
    this.send(() => {
      this.shownScores = scores;
      audience.show(shot, actor);
    });
  }

  private showOutSpectators(): void {
    const { audience, table } = this;
    for (const viewer of audience.viewers) {
      if (!audience.has(viewer) || table.roster.find(viewer.player?.id)) continue;
      const finishLeaving = audience.beginLeaving(viewer);
      this.send(() => {
        audience.notify(viewer, refuse('spectating_off').error);
        finishLeaving();
      });
    }
  }

  private setAlarms(): void {
    const { clock } = this.setup;
    const idleIn = (): number => this.active.elapsed + LIMITS.idleRoomMs - clock.elapsed();
    const wanted = new Map<string, Alarm>();
    const want = (key: string, ms: number, ring: () => void): void => {
      wanted.set(key, { ms, ring: () => this.happen(ring) });
    };
    for (const [key, deadline] of deadlinesOf(this.table)) {
      want(key, deadline.ms, () => {
        deadline.ring();
        this.changed();
      });
    }
    want('idle', Math.ceil(idleIn()), () =>
      idleIn() <= 0 ? this.close('idle', 'room_closed') : this.setAlarms(),
    );
    if (this.crowdChanged) want('crowd', CROWD_NEWS_MS, () => this.changed());
    this.alarms.set(wanted);
  }

  private guard<Value>(run: () => Value): Value | undefined {
    try {
      return run();
    } catch (error) {
      this.setup.onCrashed(error);
      if (!this.halted) this.guard(() => this.close('error', 'room_failed'));
      return undefined;
    }
  }

  private halt(reason: ErrorCode): void {
    this.haltedBy = reason;
    this.alarms.set(new Map());
    this.setup.loop.set(this.step, false);
  }

  private storageFailed(error: unknown): void {
    this.halt('storage_unavailable');
    const { latest } = this.audience;
    if (latest && !latest.lobby && latest.phase !== 'over' && this.setup.tenure.holds()) {
      // The camera is ahead of what was shown, so this goes to everyone as JSON.
      const seq = latest.seq + 1;
      this.audience.show({
        snapshot: { ...latest, seq, phase: 'paused', pausedBy: 'storage', timer: undefined },
      });
    }
    this.setup.onStorageFailed(error);
  }
}
