import {
  createHeader,
  houseRefused,
  Match,
  type Game,
  type MatchEvent,
  type RulesSource,
} from '@fairground/engine';
import {
  LIMITS,
  randomId,
  refuse,
  type EndReason,
  type Envelope,
  type ErrorBody,
  type ErrorCode,
  type Key,
  type Reply,
} from '@fairground/protocol';
import { randomBytes } from 'node:crypto';
import type { Calendar } from '../common/calendar.ts';
import type { Clock } from '../common/clock.ts';
import { tokenBucket, type Allowance } from '../common/rates.ts';
import type { Broadcaster } from './parts/broadcaster.ts';
import { COUNTDOWN_MS, MatchSession, type RestoredMatch } from './parts/match-session.ts';
import type { Outbox } from './parts/outbox.ts';
import type { Seats } from './parts/seats.ts';
import type { NamedTimer } from './parts/timers.ts';
import type { RoomPolicy } from './policies/policy.ts';
import type { Member, Occupant, RoomData, Terms } from './store.ts';
import { listingOf, termsAtStart, termsInPrivate } from './terms.ts';
import type { Viewer } from './viewer.ts';

const SEED_BYTES = 32;
const AWAY_TOO_LONG = 'Your link was down for too long, so the others played on without you.';

export function newSeed(): string {
  return randomBytes(SEED_BYTES).toString('hex');
}

export interface RoomContext {
  data: RoomData;
  policy: RoomPolicy<RoomState>;
  /** A new match gets the newest rules that play the room's options. */
  games: RulesSource;
  /** The rules of the room's first match here. */
  game: Game;
  restored?: RestoredMatch;
  clock: Clock;
  calendar: Calendar;
}

type PauseReason = NonNullable<Envelope['pausedBy']>;

/** What commands and policies act on: a room's parts, and the changes that involve more than one of them. */
export class RoomState {
  readonly data: RoomData;
  readonly policy: RoomPolicy<RoomState>;
  readonly clock: Clock;
  readonly mayAct: Allowance;
  readonly mayReact: Allowance;
  session: MatchSession;
  /** When a player last did anything: the date for the hall, and the monotonic time for the idle timer. */
  lastActive = { at: 0, elapsed: 0 };
  /** Set by a change that wants the room closed. */
  closing: { reason: EndReason; notice: ErrorBody } | undefined;

  constructor(
    private readonly context: RoomContext,
    readonly seats: Seats,
    readonly broadcaster: Broadcaster,
    readonly outbox: Outbox,
  ) {
    const { data, policy, restored, clock } = context;
    this.data = data;
    this.policy = policy;
    this.clock = clock;
    // A real-time game's action, such as a restart, may build a whole level.
    const { realtimeActionsPerSecond: actions, roomReactionsPerSecond: reactions } = LIMITS;
    this.session = restored ? new MatchSession(restored, outbox, clock) : this.openMatch(context.game);
    this.mayAct = this.match.game.realtime ? tokenBucket(clock, actions, actions) : () => true;
    this.mayReact = tokenBucket(clock, reactions, reactions);
    if (this.match.started) data.terms ??= this.terms;
    this.noteActivity();
    policy.onOpened?.(this, restored !== undefined);
  }

  get match(): Match {
    return this.session.match;
  }

  get isInLobby(): boolean {
    return !this.match.started && !this.match.result;
  }

  get isInMatch(): boolean {
    return this.match.started && !this.match.result;
  }

  /** The names of the seats that follow the players'. */
  get computerSeats(): string[] {
    return this.match.computerSeats(this.data.lineup.length);
  }

  /** In a lobby, the terms that would hold if the match started now. */
  get terms(): Terms {
    return this.data.terms ?? termsAtStart(this.data, this.match, this.policy.mayRate(this));
  }

  /** Play runs only while there is no reason to pause. */
  get status(): Pick<Envelope, 'phase' | 'pausedBy'> {
    if (this.match.result) return { phase: 'over' };
    if (!this.match.started)
      return { phase: 'waiting', pausedBy: this.policy.isHeld ? 'organiser' : undefined };
    const [pausedBy] = this.pauseReasons;
    if (pausedBy) return { phase: 'paused', pausedBy };
    return { phase: this.session.countdownDue || this.session.explanationDue ? 'waiting' : 'playing' };
  }

  /** The seats of a real-time match that are still in play and have nobody at the keys. */
  get unattendedSeats(): number[] {
    const { match, policy } = this;
    const seats: number[] = [];
    if (!match.game.realtime) return seats;
    for (const member of this.seats.members)
      if (member.seat !== null && !policy.isAttending(this, member) && !match.isOut(member.seat))
        seats.push(member.seat);
    return seats;
  }

  /** Does all that follows from a change: starts or ends the match, lets the house move, and notes who is waited for. */
  settle(): void {
    if (this.isInLobby) this.policy.settleLobby(this);
    for (let event; (event = this.session.dueEvent());) {
      const applied = this.apply(event);
      if (!applied.ok) throw houseRefused(event, applied.error.message);
    }
    const reason = this.isInMatch ? this.policy.dueEnd?.(this) : undefined;
    if (reason) this.end(reason);
    this.policy.measureWaits(this);
    const reasons = this.isInMatch ? this.pauseReasons : [];
    if (reasons.includes('absence') || reasons.includes('organiser')) this.session.interrupt();
  }

  /** The timers that should be running now. */
  timers(): NamedTimer[] {
    const { session, match, seats, policy } = this;
    const { phase } = this.status;
    const timers = policy.timers(this);
    const attempt = `${session.id} ${session.interruptions}`;
    if (phase === 'waiting' && match.started && !session.explanationDue)
      timers.push([
        `countdown ${attempt}`,
        { ms: COUNTDOWN_MS, onExpiry: () => (session.countdownDue = false) },
      ]);
    // After a restart, the first player back must not win rounds from one who is still reconnecting.
    const isTimed = phase === 'playing' && !seats.seated.some((member) => seats.isAwaited(member));
    const turn = isTimed ? match.turn(policy.turnSeconds) : undefined;
    if (turn)
      timers.push([
        `turn ${attempt} ${turn.key}`,
        { ms: turn.seconds * 1000, onExpiry: () => policy.onTurnExpired(this) },
      ]);
    return timers;
  }

  /** A timer that ends a running turn-based match as it stands. A real-time match counts its own time, in ticks. */
  limitTimer(ms: number): NamedTimer[] {
    if (!this.isInMatch || this.match.game.realtime) return [];
    return [[`limit ${this.session.id}`, { ms, onExpiry: () => this.end('limit') }]];
  }

  /** Gives the event's place in the log. A refusal changes nothing. */
  apply(event: MatchEvent): Reply<{ position: number }> {
    const applied = this.session.apply(event);
    if (applied.ok && this.match.result) this.storeResult();
    return applied;
  }

  /** Starts the match with the seats as they are dealt, and fixes its terms. */
  start(): Reply {
    const { data, seats } = this;
    const started = this.apply({ type: 'start', players: data.lineup.length });
    if (!started.ok) return started;
    data.matchBeganAt = this.clock.now();
    data.terms = this.terms;
    for (const member of seats.members) this.holdKeys(member, seats.keysOf(member));
    this.storeSeats();
    this.policy.onStarted?.(this);
    return { ok: true };
  }

  end(reason: EndReason): void {
    if (!this.match.result) this.apply({ type: 'end', reason });
  }

  /** Ends the match and deletes its checkpoint, which until now let even a finished match be restored quickly. */
  archiveMatch(reason: EndReason): void {
    this.end(reason);
    this.outbox.write({ type: 'archived', matchId: this.session.id });
  }

  /** Starts it too, if it has enough players. */
  openNextMatch(players: readonly Member[] = this.seats.members): void {
    const chosen = this.context.games.choose(this.data);
    // An update of an installed game may have done away with the room's options.
    const game = chosen.ok ? chosen.game : this.match.game;
    if (chosen.ok) this.data.options = chosen.options;
    this.session = this.openMatch(game, this.data.keepLayout ? this.match.header.layoutSeed : undefined);
    this.seats.deal(players);
    if (players.length >= this.match.seating.minPlayers) this.start();
  }

  close(reason: EndReason, code: ErrorCode, message?: string): void {
    this.closing = { reason, notice: refuse(code, message).error };
  }

  /** Gives the seat to this connection. An older one of the same player is told, and becomes a spectator. */
  connect(member: Member, viewer: Viewer): void {
    const older = this.seats.connectionOf(member);
    if (older && older !== viewer) {
      this.disconnect(older);
      this.notify(older, 'seat_taken_over');
    }
    this.seats.connect(member, viewer);
    this.broadcaster.add(viewer, member.pad);
    this.noteActivity();
  }

  /** The player keeps the seat. Says whether this connection was playing. */
  disconnect(viewer: Viewer): boolean {
    const member = this.seats.playedBy(viewer);
    if (!member) return false;
    this.holdKeys(member, []);
    this.seats.connect(member, undefined);
    return true;
  }

  /** Takes a player out of the room, and out of a running match. */
  release(member: Member): void {
    if (member.seat !== null) this.policy.onLeave?.(this, member.seat);
    if (member.seat !== null && this.isInMatch) {
      this.apply({ type: 'leave', seat: member.seat });
      // Otherwise a vote to restart would carry because somebody left, and wipe the run.
      this.seats.withdrawVotes();
    }
    this.seats.release(member);
  }

  /** For a player who has been away for too long. */
  releaseAbsent(member: Member): void {
    const { seats, data } = this;
    this.notify(seats.connectionOf(member), 'not_seated', AWAY_TOO_LONG);
    // When nobody has come back from a restart, it is mere chance whose time runs out first.
    const isDeserted = data.lineup.length > 1 && !data.lineup.some((player) => seats.hasArrived(player));
    if (this.match.started && isDeserted) this.end('idle');
    this.release(member);
  }

  holdKeys(member: Member, keys: readonly Key[]): void {
    this.seats.holdKeys(member, keys);
    if (member.seat !== null && this.match.started)
      this.session.holdKeys(member.seat, keys, this.status.phase === 'playing');
  }

  /** A match that is over stays as it was. */
  setSpectating(on: boolean): void {
    const { data } = this;
    data.spectating = on;
    if (this.match.result) return;
    if (data.terms && !on) data.terms = termsInPrivate(data.terms, data);
    this.outbox.write({ type: 'watchable', matchId: this.session.id, watchable: this.terms.watchable });
  }

  /** Call it when a seat's name has changed. */
  storeSeats(): void {
    const { match } = this;
    if (match.started)
      this.outbox.write({
        type: 'seats',
        matchId: this.session.id,
        seats: this.storedSeats(this.computerSeats),
      });
  }

  /** The notice goes once all before it is stored. */
  notify(viewer: Viewer | undefined, code: ErrorCode, message?: string): void {
    if (viewer) this.outbox.send(() => this.broadcaster.notify(viewer, refuse(code, message).error));
  }

  noteActivity(): void {
    this.lastActive = { at: this.clock.now(), elapsed: this.clock.elapsed() };
  }

  /** The first is the one that players are told. */
  private get pauseReasons(): PauseReason[] {
    const { seats } = this;
    const reasons: PauseReason[] = [];
    const isAbsence = this.match.game.realtime
      ? this.unattendedSeats.length > 0
      : !seats.seated.some((member) => seats.isPresent(member));
    if (this.policy.isHeld) reasons.push('organiser');
    if (this.data.pausedByPlayer) reasons.push('player');
    if (isAbsence) reasons.push('absence');
    if (this.session.recording.isAheadOfStorage) reasons.push('storage');
    return reasons;
  }

  /** A line client is no lasting player, and so has no page and no rank. */
  private storedSeats(computers: readonly string[]): Occupant[] {
    const seats = this.seats.occupants(computers);
    return this.data.origin === 'line' ? seats.map((seat) => ({ ...seat, playerId: null })) : seats;
  }

  private openMatch(game: Game, keptLayout?: string): MatchSession {
    const { data, policy, clock, calendar } = this.context;
    const { layoutSeed: policyLayout, timeLimitTicks } = policy.matchSetup;
    const seed = newSeed();
    const layoutSeed =
      keptLayout ??
      policyLayout ??
      game.sharedLayout(data.options, calendar.at(clock.now()).day) ??
      newSeed();
    const header = createHeader(game, {
      id: randomId(),
      options: data.options,
      seed,
      layoutSeed,
      timeLimitTicks,
    });
    const match = new Match(game, header, seed);
    data.matchId = header.id;
    data.pausedByPlayer = false;
    data.keepLayout = false;
    data.terms = undefined;
    data.restarted = keptLayout !== undefined;
    this.outbox.write({ type: 'match', header, seed, room: data, at: clock.now() });
    return new MatchSession({ match, recorded: undefined }, this.outbox, clock);
  }

  private storeResult(): void {
    const { data, match, policy } = this;
    // A vote to restart the match in hand is no vote for what follows its end.
    if (match.result?.reason !== 'restart') this.seats.withdrawVotes();
    const ending = {
      seats: this.storedSeats([]),
      durationMs: this.session.recording.atMs,
      at: this.clock.now(),
    };
    const listing = listingOf(data, match, this.context.calendar, ending, policy.isRanked);
    if (listing) this.outbox.write({ type: 'listed', ...listing });
    policy.onMatchEnded?.(this);
  }
}
