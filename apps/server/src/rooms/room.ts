import { RulesError, type Game } from '@fairground/engine';
import {
  LIMITS,
  refuse,
  type Call,
  type ErrorCode,
  type Input,
  type Refusal,
  type Reply,
  type RequestAck,
  type RequestPayload,
  type RoomSummary,
} from '@fairground/protocol';
import { tokenBucket, type Allowance } from '../common/rates.ts';
import type { Lane } from '../common/queues/work-queue.ts';
import { DONE, Outcome, refuseFailedGame, type Command } from './command.ts';
import { Broadcaster } from './parts/broadcaster.ts';
import { Outbox } from './parts/outbox.ts';
import { Seats } from './parts/seats.ts';
import { Timers, type NamedTimer } from './parts/timers.ts';
import { costOf, type Carried, type OpenRoom, type RoomCost } from './open-room.ts';
import { Publisher } from './publisher.ts';
import { REQUEST_HANDLERS, type RoomRequest } from './requests.ts';
import { RoomState, type RoomContext } from './room-state.ts';
import { tick } from './server-commands.ts';
import { isOccupied, summarize } from './snapshot.ts';
import type { AcceptedAction, Lease, Member, RoomData, RoomStore, Write } from './store.ts';
import type { TickLoop } from './tick-loop.ts';
import type { Multicast, Viewer, ViewerState } from './viewer.ts';

/** After this many spectators have come or gone at once, their number is published only at intervals. */
const SPECTATOR_BURST = 32;
const SPECTATOR_UPDATE_MS = 500;

/** A room that is loaded for a timer must stay until that has run. */
const LEAST_UNLOADED_MS = 1000;
/** Measured: an action's id with its answer. */
const ACTION_ID_BYTES = 250;

export type PlayerCall = Call & { playerId: string };

export interface RoomSetup extends RoomContext {
  epoch: number;
  accepted?: AcceptedAction[];
  carried?: Carried;
  /** Stands for the room in compact frames. */
  channel: number;
  store: RoomStore;
  lease: Lease;
  loop: TickLoop;
  /** For the room's own work that can wait. */
  lane: Lane;
  multicast: Multicast;
  onClosed(): void;
  onCrashed(error: unknown, game: Game): void;
  /** What is stored is now unknown. This room is finished, and another must be loaded in its place. */
  onStorageFailed(error: unknown): void;
}

/** Runs commands in order, and after each one settles, stores and publishes the room. An exception ends only this room. */
export class Room implements OpenRoom {
  readonly data: RoomData;
  readonly policy: RoomContext['policy'];
  address: string | undefined;
  isHeavy = false;
  private isHouseBehind: boolean;
  private readonly state: RoomState;
  private readonly timers: Timers;
  private readonly publisher: Publisher;
  private readonly mayPublishSpectators: Allowance;
  private readonly allowances = new WeakMap<Member, Allowance>();
  private stoppedBy: ErrorCode | undefined;
  private failure: Refusal | undefined;
  private storedData = '';
  private isSpectatorUpdateDue = false;

  constructor(private readonly setup: RoomSetup) {
    const { data, policy, epoch, clock, lease, store, carried } = setup;
    this.data = data;
    this.policy = policy;
    this.timers = new Timers(clock, (onExpiry) => this.change(onExpiry), carried?.dueTimes);
    this.mayPublishSpectators = tokenBucket(clock, 1000 / SPECTATOR_UPDATE_MS, SPECTATOR_BURST);
    let isNew = !setup.restored;
    const commit = (writes: Write[]): Promise<void> => {
      const fence = { roomId: data.id, epoch, isNew, owner: lease.owner };
      isNew = false;
      return store.commit(writes, fence);
    };
    const seats = new Seats(data, setup.accepted ?? []);
    const broadcaster = new Broadcaster({
      roomId: data.id,
      channel: setup.channel,
      multicast: setup.multicast,
      lane: setup.lane,
      clock,
      guard: (send) => this.guard(send),
      players: () => seats.viewers,
    });
    const outbox = new Outbox(
      commit,
      (effect) => this.guard(effect),
      (error) => this.onStorageFailed(error),
    );
    this.state = new RoomState(setup, seats, broadcaster, outbox);
    this.publisher = new Publisher(this.state, epoch, this.timers, () => this.change());
    if (carried) this.state.lastActive = carried.lastActive;
    for (const playerId of carried?.arrived ?? []) seats.arrived.add(playerId);
    this.isHouseBehind = setup.restored !== undefined;
  }

  /** Why the room takes no more commands, if it does not. */
  get halted(): ErrorCode | undefined {
    return this.stoppedBy ?? (this.hasLease ? undefined : 'room_moving');
  }

  get listing(): OpenRoom['listing'] {
    const { data, broadcaster } = this.state;
    const { latest } = broadcaster;
    if (!latest?.spectating || !data.spectating || data.visibility !== 'public') return undefined;
    return isOccupied(latest.seats) ? 'occupied' : 'empty';
  }

  get summary(): RoomSummary | undefined {
    const { data, broadcaster, lastActive } = this.state;
    const { latest } = broadcaster;
    return latest && this.listing && summarize(data, latest, this.publisher.shownScores, lastActive.at);
  }

  get cost(): RoomCost {
    const { match, seats, data } = this.state;
    const isWanted = data.fixture ? !match.result : seats.connected > 0 || seats.members.length > 1;
    return {
      bytes: costOf(match.game, match.house?.bytes).bytes + ACTION_ID_BYTES * seats.actionIds.size,
      mayTick: match.game.realtime && isWanted,
    };
  }

  /** A room with several members, and a contest's, is waiting for somebody, and soon stops. */
  get isUnattended(): boolean {
    const { broadcaster, data } = this.state;
    return broadcaster.isEmpty && data.members.length === 1 && !data.fixture;
  }

  get lastActiveAt(): number {
    return this.state.lastActive.elapsed;
  }

  /** Undefined unless it can be unloaded at this moment. */
  get carried(): Carried | undefined {
    const { outbox, lastActive, seats, clock } = this.state;
    const { dueTimes } = this.timers;
    const isTimerNear = Math.min(...dueTimes.values()) - clock.elapsed() < LEAST_UNLOADED_MS;
    if (!this.isUnattended || this.halted || !outbox.isIdle || isTimerNear) return undefined;
    return { dueTimes, lastActive, arrived: [...seats.arrived] };
  }

  /** A lobby in which everybody is still there. */
  get wantsPlayers(): boolean {
    const { match, seats } = this.state;
    return !this.halted && !match.started && seats.connected === seats.members.length;
  }

  get isRealtime(): boolean {
    return this.state.match.game.realtime;
  }

  get isMatchOver(): boolean {
    return this.state.match.result !== undefined;
  }

  /** A call for each seated player who is wanted here, and is elsewhere. */
  get calls(): PlayerCall[] {
    const { data, seats, policy } = this.state;
    const isWanted = !this.isMatchOver || seats.seated.some(({ ready }) => ready);
    if (this.halted || !isWanted || !policy.callsAbsentPlayers(this.state)) return [];
    const { tournament, night } = policy.describe(this.state);
    const call = { roomId: data.id, game: data.game, tournamentId: tournament?.id, nightId: night?.id };
    return seats.seated.flatMap((member) =>
      seats.connectionOf(member) ? [] : { ...call, playerId: member.playerId },
    );
  }

  /** Lets a house that learns go through a restored match between ticks. Undefined if there is no need. */
  catchUpHouse(): Promise<void> | undefined {
    const { house, state, result } = this.state.match;
    const steps = this.isHouseBehind && !result ? house?.catchUp?.(state) : undefined;
    this.isHouseBehind = false;
    return steps && this.setup.lane.runSteps(steps);
  }

  /** Runs a command now. It answers once the change, and all before it, is stored and shown. */
  dispatch<Answer extends Reply>(command: Command<Answer>, actor?: Viewer): Promise<Answer | Refusal> {
    if (this.halted) return Promise.resolve(refuse(this.halted));
    const answer = this.run(command, actor) ?? this.failure ?? refuse('room_failed');
    return new Promise((resolve) =>
      this.state.outbox.send(
        () => resolve(answer),
        (code) => resolve(refuse(code)),
      ),
    );
  }

  /** For a command that goes to many rooms at once. It runs between ticks. */
  dispatchSoon(command: Command): void {
    this.setup.lane.post(() => void this.dispatch(command));
  }

  /** Dispatches a viewer's request, unless too many answers are waiting for the disk already. */
  async request<Name extends RoomRequest>(
    name: Name,
    viewer: Viewer,
    payload: RequestPayload<Name>,
  ): Promise<RequestAck<Name> | Refusal> {
    const isBackedUp = !this.halted && this.state.outbox.backlog >= LIMITS.unstoredEffects;
    const code = isBackedUp ? 'storage_unavailable' : this.isFlooding(name, viewer) && 'rate_limited';
    const reply = code
      ? refuse(code)
      : await this.dispatch<RequestAck<Name> | Refusal>(
          (room) => REQUEST_HANDLERS[name](room, viewer, payload),
          viewer,
        );
    // The client has stopped listening either way, and must not be put back when the room reloads.
    if (!reply.ok && (name === 'room:leave' || name === 'room:detach')) this.drop(viewer);
    return reply;
  }

  /** Keys wait for the next tick. A halted room takes them too, and hands them to the room that replaces it. */
  input(viewer: Viewer, { keys, heartbeat }: Omit<Input, 'roomId'>): Reply {
    const { state } = this;
    const member = state.seats.playedBy(viewer);
    if (!member) return refuse('not_seated');
    const isBack = heartbeat && !state.seats.isPresent(member);
    if (heartbeat) state.seats.noteHeartbeat(member);
    else state.noteActivity();
    if (!heartbeat || isBack) state.holdKeys(member, keys);
    if (isBack) this.change();
    return DONE;
  }

  /** The connection is gone. */
  drop(viewer: Viewer): void {
    this.state.broadcaster.remove(viewer);
    if (viewer.preview) return;
    const change = this.state.disconnect(viewer) ? 'room' : 'spectators';
    this.run(() => new Outcome(DONE, change));
  }

  /** For a slow reader that has read all it was sent. */
  catchUp(viewer: Viewer): void {
    if (this.halted !== 'room_moving') this.state.broadcaster.catchUp(viewer);
  }

  /** Undefined for a connection that is not in the room. */
  stateOf(viewer: Viewer): ViewerState | undefined {
    const { broadcaster, seats } = this.state;
    if (!broadcaster.has(viewer)) return undefined;
    const member = seats.playedBy(viewer);
    return { playing: member !== undefined, keys: member ? seats.keysOf(member) : [] };
  }

  /** Stops without storing or sending anything more, and hands over the connections that were in the room. */
  abandon(): Map<Viewer, ViewerState> {
    const { outbox, broadcaster } = this.state;
    this.halt('room_moving');
    outbox.abandon();
    const viewers = new Map<Viewer, ViewerState>();
    for (const viewer of broadcaster.viewers) {
      const state = this.stateOf(viewer);
      if (state) viewers.set(viewer, state);
      broadcaster.remove(viewer);
    }
    return viewers;
  }

  /** Stores everything and stops, for a shutdown. The room carries on at the next start, or on another node. */
  async stop(reason: ErrorCode): Promise<void> {
    const { session, outbox } = this.state;
    // With a checkpoint, the next owner has nothing to re-run.
    if (!this.halted) session.checkpoint();
    this.halt(this.halted ?? reason);
    this.publisher.storeFrames(session.recording);
    await outbox.flush();
  }

  /** Each time that a party's player comes or goes, everybody is sent all the seats. */
  private isFlooding(name: RoomRequest, viewer: Viewer): boolean {
    const { match, seats, clock } = this.state;
    const member = match.game.party && seats.find(viewer.player?.id);
    if (!member || name === 'room:leave' || (name === 'room:act' && seats.playedBy(viewer))) return false;
    const rate = LIMITS.partyRequestsPerSecond;
    const mayAsk = this.allowances.get(member) ?? tokenBucket(clock, rate, 4 * rate);
    this.allowances.set(member, mayAsk);
    return !mayAsk();
  }

  /** The one path of every change: requests, ticks, timers and the server's own commands. */
  private run<Answer extends Reply>(command: Command<Answer>, actor?: Viewer): Answer | undefined {
    if (this.halted) return undefined;
    try {
      const result = command(this.state);
      const { answer, change, afterSnapshot }: Outcome<Answer> =
        result instanceof Outcome ? result : new Outcome(result, result.ok ? 'room' : 'nothing');
      if (change === 'room') {
        this.settle(actor);
        this.store();
      }
      if (change === 'spectators' && !this.mayPublishSpectators()) this.delaySpectatorUpdate();
      else if (change === 'picture' || change === 'motion') this.publisher.publishFrame(change === 'motion');
      else if (change !== 'nothing') this.publisher.publish(actor);
      if (afterSnapshot) this.state.outbox.send(afterSnapshot);
      return answer;
    } catch (error) {
      this.onCrashed(error);
      return undefined;
    } finally {
      if (this.state.closing) this.finishClosing();
    }
  }

  /** Runs a change that has no answer. With none, it only takes note of one that has been made. */
  private change(apply?: () => void): void {
    this.run(() => {
      apply?.();
      return DONE;
    });
  }

  private readonly step = (): void => {
    if (!this.isHeavy || this.setup.loop.hasTimeToSpare) this.run(tick);
  };

  private settle(actor: Viewer | undefined): void {
    const { state } = this;
    if (!state.closing) {
      if (!state.data.spectating) this.dismissSpectators();
      state.settle();
      if (state.policy.wantsNextMatch(state)) {
        state.archiveMatch('restart');
        // Viewers see how a match ended before they see the next.
        this.publisher.publish(actor);
        state.openNextMatch();
        state.settle();
      }
      if (state.seats.members.length === 0) state.close('left', 'room_closed');
    }
    if (state.closing) return this.halt('room_not_found');
    this.setup.loop.set(this.step, state.match.game.realtime && state.status.phase === 'playing');
    this.isSpectatorUpdateDue = false;
    this.setTimers();
  }

  private store(): void {
    const { data, outbox, closing } = this.state;
    if (closing) {
      outbox.write({ type: 'roomClosed', id: data.id });
      return this.state.archiveMatch(closing.reason);
    }
    const json = JSON.stringify(data);
    if (json !== this.storedData) outbox.write({ type: 'room', id: data.id, epoch: this.setup.epoch, json });
    this.storedData = json;
  }

  /** Telling a crowd of each arrival would cost the square of its size. */
  private delaySpectatorUpdate(): void {
    this.isSpectatorUpdateDue = true;
    this.setTimers();
  }

  private setTimers(): void {
    const { state } = this;
    const idleInMs = (): number => state.lastActive.elapsed + LIMITS.idleRoomMs - state.clock.elapsed();
    const closeIfIdle = (): void => void (idleInMs() <= 0 && state.close('idle', 'room_closed'));
    const timers: NamedTimer[] = [
      ...state.timers(),
      ['idle', { ms: Math.ceil(idleInMs()), onExpiry: closeIfIdle }],
    ];
    if (this.isSpectatorUpdateDue) timers.push(['spectators', { ms: SPECTATOR_UPDATE_MS }]);
    this.timers.set(new Map(timers));
  }

  private dismissSpectators(): void {
    const { broadcaster, seats, outbox } = this.state;
    for (const viewer of broadcaster.viewers) {
      if (!broadcaster.has(viewer) || seats.find(viewer.player?.id)) continue;
      const finishLeaving = broadcaster.beginLeaving(viewer);
      this.state.notify(viewer, 'spectating_off');
      outbox.send(finishLeaving);
    }
  }

  private finishClosing(): void {
    const { closing, outbox, broadcaster } = this.state;
    this.state.closing = undefined;
    outbox.send(() => {
      broadcaster.dismiss(closing?.notice ?? refuse('room_closed').error);
      this.setup.onClosed();
    });
  }

  /** Read afresh each time, since the timers of a process that was frozen expire in any order. */
  private get hasLease(): boolean {
    return this.setup.lease.holds();
  }

  /** Runs anything that reaches viewers. Says false, and does nothing, if this node no longer owns the room. */
  private guard(effect: () => void): boolean {
    if (!this.hasLease) return false;
    try {
      effect();
    } catch (error) {
      this.onCrashed(error);
    }
    return true;
  }

  private halt(reason: ErrorCode): void {
    this.stoppedBy = reason;
    this.timers.set(new Map());
    this.setup.loop.set(this.step, false);
  }

  private onCrashed(error: unknown): void {
    const { state } = this;
    this.setup.onCrashed(error, state.match.game);
    this.failure = error instanceof RulesError ? refuseFailedGame(error) : refuse('room_failed');
    const { message } = this.failure.error;
    this.change(() =>
      state.close('error', error instanceof RulesError ? 'game_failed' : 'room_failed', message),
    );
  }

  private onStorageFailed(error: unknown): void {
    this.halt('storage_unavailable');
    this.guard(() => this.state.broadcaster.showStoragePause());
    this.setup.onStorageFailed(error);
  }
}
