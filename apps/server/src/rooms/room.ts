import {
  LIMITS,
  refuse,
  type ActAck,
  type Call,
  type ErrorCode,
  type JsonObject,
  type Key,
  type Player,
  type Reaction,
  type Refusal,
  type Reply,
  type RoomSummary,
} from '@fairground/protocol';
import { tokenBucket, type Allowance } from '../rates.ts';
import { ActionMemory } from './action-memory.ts';
import type { Audience } from './audience.ts';
import { summarize } from './describe.ts';
import type { Orders } from './fixture.ts';
import { Presence } from './presence.ts';
import { RoomRunner, type RoomSetup } from './room-runner.ts';
import type { AcceptedAction, Member, Occupant, RoomData } from './store.ts';
import type { Table } from './table.ts';
import type { Standing, Viewer } from './viewer.ts';

export type PlayerCall = Call & { playerId: string };
export type Seated = Reply<{ roomId: string; invite?: string }>;

/** What players and spectators can ask of a room, and who may ask what. It knows no transport and no SQL. */
export class Room {
  readonly data: RoomData;
  private readonly runner: RoomRunner;
  private readonly table: Table;
  private readonly audience: Audience;
  private readonly presence: Presence;
  private readonly memory: ActionMemory;
  private readonly mayReact: Allowance;
  private readonly mayAct: Allowance;

  constructor(setup: RoomSetup, accepted: AcceptedAction[] = []) {
    this.data = setup.data;
    this.runner = new RoomRunner(setup);
    this.table = this.runner.table;
    this.audience = this.runner.audience;
    this.presence = new Presence(this.runner);
    this.memory = new ActionMemory(accepted);
    // A real-time game's action, such as a restart, may build a whole level.
    const { realtimeActionsPerSecond: perSecond } = LIMITS;
    this.mayAct = setup.game.realtime ? tokenBucket(setup.clock, perSecond, perSecond) : () => true;
    this.mayReact = tokenBucket(setup.clock, LIMITS.roomReactionsPerSecond, LIMITS.roomReactionsPerSecond);
  }

  /** Undefined for a room that is in no list. */
  get summary(): RoomSummary | undefined {
    const { latest } = this.audience;
    const isListed = latest?.spectating && this.data.spectating && this.data.visibility === 'public';
    return isListed
      ? summarize(this.data, latest, this.runner.shownScores, this.runner.active.at)
      : undefined;
  }

  /** A lobby with a free seat, in which everybody is still there. */
  get wantsPlayers(): boolean {
    const { match, roster } = this.table;
    return !this.runner.halted && !match.started && roster.connected === roster.members.length;
  }

  /** A call for each player who is wanted here, and is elsewhere. */
  get calls(): PlayerCall[] {
    const { id: roomId, game, fixture } = this.data;
    const awaited = this.runner.halted ? [] : this.table.awaited;
    return awaited.map(({ playerId }) => ({ playerId, roomId, game, tournamentId: fixture?.tournament.id }));
  }

  /** A tournament's room whose match is not over. */
  get awaitsOrders(): boolean {
    return this.table.umpire !== undefined && !this.table.match.result;
  }

  get isRunning(): boolean {
    return !this.runner.halted;
  }

  has(playerId: string): boolean {
    return this.table.roster.find(playerId) !== undefined;
  }

  join(viewer: Viewer, request: { invite?: string | null; rejoin?: boolean }): Promise<Seated> {
    return this.runner.command((): Seated => {
      const { roster, match } = this.table;
      if (!viewer.player) return refuse('token_required');
      let member = roster.find(viewer.player.id);
      if (!member) {
        if (request.rejoin) return refuse('not_seated');
        // A latecomer with no invite would be a spectator by another name.
        if (!this.data.spectating && this.data.invite === null && match.started)
          return refuse('spectating_off');
        const admitted = roster.admit(viewer.player, request.invite, match.seating.capacity);
        if (!admitted.ok) return admitted;
        member = admitted.member;
      }
      this.presence.connect(member, viewer);
      this.runner.changed(viewer);
      return {
        ok: true,
        roomId: this.data.id,
        ...(this.data.invite !== null && { invite: this.data.invite }),
      };
    });
  }

  /** Asking again brings a whole snapshot, and leaves a seat as it is. */
  watch(viewer: Viewer): Promise<Reply<{ roomId: string }>> {
    return this.runner.command((): Reply<{ roomId: string }> => {
      if (!this.data.spectating && !this.table.roster.find(viewer.player?.id))
        return refuse('spectating_off');
      const isNew = !this.audience.has(viewer) && !viewer.preview;
      this.audience.add(viewer);
      if (isNew) this.runner.spectatorsChanged(viewer);
      this.runner.send(() => this.audience.catchUp(viewer));
      return { ok: true, roomId: this.data.id };
    });
  }

  /** Gives up the seat, unless this connection only watches, or another is playing it. */
  leave(viewer: Viewer): Promise<Reply> {
    const onlyWatches = this.standingOf(viewer)?.playing === false;
    return this.exit(viewer, () => {
      const member = onlyWatches ? undefined : this.table.roster.find(viewer.player?.id);
      if (!member || (this.table.roster.connectionOf(member) ?? viewer) !== viewer) return false;
      this.table.release(member);
      return true;
    });
  }

  /** Keeps the seat for its grace period. */
  detach(viewer: Viewer): Promise<Reply> {
    return this.exit(viewer, () => this.presence.disconnect(viewer));
  }

  /** The connection is gone. */
  drop(viewer: Viewer): void {
    this.audience.remove(viewer);
    if (viewer.preview) return;
    const wasPlaying = this.presence.disconnect(viewer);
    this.runner.happen(() => (wasPlaying ? this.runner.changed() : this.runner.spectatorsChanged()));
  }

  act(viewer: Viewer, actionId: string, action: JsonObject): Promise<ActAck | Refusal> {
    const repeat = viewer.player && this.memory.find(viewer.player.id, actionId);
    if (repeat) return this.runner.command(() => repeat);
    return this.asMember(viewer, (member) => {
      const ack = this.mayAct() ? this.table.act(member, action) : refuse('rate_limited');
      if (!ack.ok) return ack;
      const accepted = this.memory.accept(member.playerId, actionId, ack);
      this.runner.outbox.write({ type: 'accepted', roomId: this.data.id, action: accepted });
      return ack;
    });
  }

  input(viewer: Viewer, keys: readonly Key[], heartbeat = false): Reply {
    const { roster } = this.table;
    const member = roster.playedBy(viewer);
    if (!member) return refuse('not_seated');
    const isBack = heartbeat && !roster.isPresent(member);
    if (heartbeat) roster.noteHeartbeat(member);
    else this.runner.notePlayerActive();
    if (!heartbeat || isBack) this.table.hold(member, keys);
    if (isBack) this.runner.happen(() => this.runner.changed());
    return { ok: true };
  }

  pause(viewer: Viewer, paused: boolean): Promise<Reply> {
    return this.asMember(viewer, (member) => this.table.pause(member, paused));
  }

  /** With `ready` false, it takes back a request for the next match or for a restart. */
  rematch(viewer: Viewer, ready = true): Promise<Reply> {
    return this.asMember(viewer, (member): Reply => {
      if (!ready) {
        this.table.withdrawVotes([member]);
        return { ok: true };
      }
      if (!this.table.match.result) return refuse('wrong_phase', 'The match is not over yet.');
      return this.table.askForNext(member, {});
    });
  }

  start(viewer: Viewer): Promise<Reply> {
    return this.asCreator(viewer, () => this.table.startEarly());
  }

  setSpectating(viewer: Viewer, on: boolean): Promise<Reply> {
    return this.asCreator(viewer, () => {
      this.table.setSpectating(on);
      return { ok: true };
    });
  }

  /** Reactions are not stored, and so wait for nothing. */
  react(viewer: Viewer, reaction: Reaction['reaction']): Reply {
    if (!this.audience.has(viewer) || viewer.preview)
      return refuse('not_seated', 'Watch the room or play in it first.');
    if (!this.mayReact()) return refuse('rate_limited');
    this.audience.react({ reaction, seat: this.table.roster.playedBy(viewer)?.seat ?? null });
    return { ok: true };
  }

  remove(viewer: Viewer, playerId: string): Promise<Reply> {
    return this.asMember(viewer, (caller) => {
      const { roster, match, absences } = this.table;
      const member = roster.find(playerId);
      const isAwaited = absences.running.some((seat) => seat === member?.seat);
      const mayAsk = caller === roster.creator || (isAwaited && caller.seat !== null);
      if (!mayAsk) return refuse('not_creator');
      if (!member || member === caller)
        return refuse('not_seated', 'There is no such other player in the room.');
      if (member.seat !== null && match.started && !match.result) return this.table.playOnWithout(member);
      this.presence.notify(roster.connectionOf(member), 'removed');
      roster.bar(member);
      this.table.release(member);
      return { ok: true };
    });
  }

  rename(player: Player): void {
    const member = this.table.roster.find(player.id);
    if (!member) return;
    this.runner.happen(() => {
      this.table.rename(member, player.name);
      this.runner.changed();
    });
  }

  /** For a tournament's room. */
  obey(orders: Orders): void {
    this.runner.happen(() => {
      // However long the organiser's pause lasts, the room is not idle.
      if (orders.held) this.runner.notePlayerActive();
      if (this.table.umpire?.obey(orders)) this.runner.changed();
    });
  }

  /** The server stood still for a while, and the players cannot be expected to be ready. */
  interrupt(): void {
    this.runner.happen(() => {
      this.table.live.interrupt();
      this.runner.changed();
    });
  }

  /** For the admin. With `unseen`, the last match is left to its players alone. */
  shut(unseen: boolean): Promise<Reply> {
    return this.runner.command(() => {
      if (unseen) this.table.setSpectating(false);
      this.runner.close('cancelled', 'closed_by_admin');
      return { ok: true };
    });
  }

  /** For the admin: changes names, of those who have left too, and takes players out, even of a running match. */
  moderate(
    nameOf: (occupant: Occupant) => string,
    whyOut: (playerId: string) => ErrorCode | undefined,
  ): Promise<Reply> {
    return this.runner.command(() => {
      this.table.renameAll(nameOf);
      for (const member of this.table.roster.members) {
        const code = whyOut(member.playerId);
        if (code) this.presence.notify(this.table.roster.connectionOf(member), code);
        if (code) this.table.release(member);
      }
      this.runner.changed();
      return { ok: true };
    });
  }

  /** For a slow reader that has read all it was sent. */
  catchUp(viewer: Viewer): void {
    if (this.runner.halted !== 'room_moving') this.audience.catchUp(viewer);
  }

  standingOf(viewer: Viewer): Standing | undefined {
    return this.presence.standingOf(viewer);
  }

  /** Puts back a connection that was in the room before it moved. It never takes a seat from a newer one. */
  readmit(viewer: Viewer, standing: Standing): Promise<Reply> {
    if (!standing.playing) return this.watch(viewer);
    return this.runner.command(() => {
      this.presence.restore(viewer, standing);
      this.runner.changed(viewer);
      return { ok: true };
    });
  }

  /** Gives the room up, and hands over the connections that were in it. */
  vacate(): Map<Viewer, Standing> {
    this.runner.abandon();
    return this.presence.empty();
  }

  /** Starts a room that was loaded from storage, with the connections of the one that it replaces. */
  resume(standings?: Map<Viewer, Standing>): Promise<Reply> {
    return this.runner.command(() => {
      for (const [viewer, standing] of standings ?? []) this.presence.restore(viewer, standing);
      // A line client has no token, so it cannot come back.
      if (this.data.origin === 'line' && this.table.roster.connected === 0)
        this.runner.close('left', 'room_closed');
      else this.runner.changed();
      return { ok: true };
    });
  }

  stop(reason: ErrorCode): Promise<void> {
    return this.runner.stop(reason);
  }

  private asMember<Answer extends Reply>(
    viewer: Viewer,
    run: (member: Member) => Answer,
  ): Promise<Answer | Refusal> {
    return this.runner.command(() => {
      const { roster } = this.table;
      if (!viewer.player) return refuse('token_required');
      const member = roster.find(viewer.player.id);
      if (!member) return refuse('not_seated');
      const connection = roster.connectionOf(member);
      if (connection && connection !== viewer) return refuse('seat_taken_over');
      // A client that reconnects and just carries on takes its empty seat back.
      if (!connection) this.presence.connect(member, viewer);
      this.runner.notePlayerActive();
      const answer = run(member);
      if (answer.ok || !connection) this.runner.changed(viewer);
      return answer;
    });
  }

  private asCreator(viewer: Viewer, run: (creator: Member) => Reply): Promise<Reply> {
    return this.asMember(viewer, (member) =>
      member === this.table.roster.creator ? run(member) : refuse('not_creator'),
    );
  }

  private async exit(viewer: Viewer, unseat: () => boolean): Promise<Reply> {
    const reply = await this.runner.command((): Reply => {
      const wasHere = this.audience.has(viewer);
      const finishLeaving = this.audience.beginLeaving(viewer);
      if (unseat()) this.runner.changed(viewer);
      else if (wasHere && !viewer.preview) this.runner.spectatorsChanged();
      this.runner.send(finishLeaving);
      return { ok: true };
    });
    // The client has stopped listening either way, and must not be put back when the room reloads.
    if (!reply.ok) this.drop(viewer);
    return reply;
  }
}
