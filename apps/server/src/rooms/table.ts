import { createHeader, Match, type Game, type NextMatchRequest } from '@fairground/engine';
import {
  foldText,
  hashText,
  LIMITS,
  randomId,
  refuse,
  type ActAck,
  type EndReason,
  type Envelope,
  type JsonObject,
  type Key,
  type Refusal,
  type Reply,
} from '@fairground/protocol';
import { randomBytes } from 'node:crypto';
import type { Calendar } from '../calendar.ts';
import { COUNTDOWN_MS, LiveMatch, type MatchSurroundings, type RestoredMatch } from './live-match.ts';
import { Roster } from './roster.ts';
import { Stopwatch } from './stopwatch.ts';
import type { Member, Occupant, RoomData, Terms } from './store.ts';
import { listingOf, termsAtStart, termsInPrivate } from './terms.ts';
import { Umpire, type UmpireSurroundings } from './umpire.ts';
import type { Viewer } from './viewer.ts';

const SEED_BYTES = 32;

export function newSeed(): string {
  return randomBytes(SEED_BYTES).toString('hex');
}

interface Surroundings extends Omit<MatchSurroundings, 'onEnded'>, UmpireSurroundings {
  /** The rules for new matches. A recovered match keeps its own. */
  game: Game;
  calendar: Calendar;
  /** A player who is still connected has lost the seat. */
  onUnseated(viewer: Viewer): void;
}

type PauseReason = NonNullable<Envelope['pausedBy']>;

/** A room's run of matches: who plays the current one, when it starts and ends, and when the next begins. */
export class Table {
  readonly roster: Roster;
  /** In a tournament's room. */
  readonly umpire: Umpire | undefined;
  live: LiveMatch;
  /** How long each seat's absence has paused the current real-time match, the countdowns after it included. */
  absences = new Stopwatch(COUNTDOWN_MS);
  /** By player, since seats are dealt again for each match. */
  private readonly heldKeys = new Map<string, readonly Key[]>();
  private placeholder: Match | undefined;

  constructor(
    readonly data: RoomData,
    private readonly around: Surroundings,
    recovered?: RestoredMatch,
  ) {
    this.roster = new Roster(data);
    this.live = recovered ? this.goLive(recovered) : this.openMatch();
    if (this.match.started) data.terms ??= termsAtStart(data, this.match);
    this.umpire = data.fixture && new Umpire(this, data.fixture, around, recovered !== undefined);
  }

  get match(): Match {
    return this.live.match;
  }

  /** The match whose picture is shown. A score attack's layout is a secret until its runs start. */
  get shownMatch(): Match {
    const { match, data } = this;
    if (match.started || data.fixture?.layoutSeed === undefined) return match;
    const seed = hashText(data.fixture.tournament.id);
    return (this.placeholder ??= new Match(match.game, { ...match.header, layoutSeed: seed }, seed));
  }

  get terms(): Terms {
    return this.data.terms ?? termsAtStart(this.data, this.match);
  }

  /** Play runs only while there is no reason to pause. */
  get status(): Pick<Envelope, 'phase' | 'pausedBy'> {
    if (this.match.result) return { phase: 'over' };
    if (!this.match.started)
      return { phase: 'waiting', pausedBy: this.data.fixture?.held ? 'organiser' : undefined };
    const [pausedBy] = this.pauseReasons;
    if (pausedBy) return { phase: 'paused', pausedBy };
    return { phase: this.live.countdownDue ? 'waiting' : 'playing' };
  }

  /** The players who are not here, though a match of theirs needs them. */
  get awaited(): Member[] {
    const { roster, match, umpire } = this;
    const isNeeded = match.result ? roster.seated.some(({ ready }) => ready) : true;
    const isContested = match.started && !match.result && roster.seated.length > 1;
    return isNeeded && (umpire || roster.connected > 0 || isContested)
      ? roster.seated.filter((member) => !roster.connectionOf(member))
      : [];
  }

  /** Does all that follows from a change. `showEnd` is called for a match that is about to be replaced. */
  settle(showEnd: () => void): void {
    if (this.umpire) this.umpire.settle();
    else this.settleMatches(showEnd);
    const isRunning = this.match.started && !this.match.result;
    const reasons = isRunning ? this.pauseReasons : [];
    if (reasons.includes('absence') || reasons.includes('organiser')) this.live.interrupt();
    this.absences.runFor(isRunning ? this.unattendedSeats : [], this.around.clock.elapsed());
  }

  /** Starts with those who are here. Any others play in the next match. */
  startEarly(): Reply {
    const { roster, match } = this;
    if (match.started) return refuse('wrong_phase', 'The match has already started.');
    const present = roster.members.filter((member) => roster.isPresent(member));
    const { minPlayers } = match.seating;
    if (present.length < minPlayers)
      return refuse('not_enough_players', `This game needs ${minPlayers} players.`);
    roster.seat(present);
    return this.start();
  }

  start(): Reply {
    const { data, match } = this;
    const started = this.live.apply({ type: 'start', players: data.lineup.length });
    if (!started.ok) return started;
    data.matchBeganAt = this.around.clock.now();
    data.terms = termsAtStart(data, match);
    for (const member of this.roster.members) this.hold(member, this.keysOf(member));
    this.storeSeats();
    return { ok: true };
  }

  end(reason: EndReason): void {
    if (!this.match.result) this.live.apply({ type: 'end', reason });
  }

  /** Ends the match for good. Until then its checkpoint is kept, so that even a finished one recovers quickly. */
  putAway(reason: EndReason): void {
    this.end(reason);
    this.around.outbox.write({ type: 'putAway', matchId: this.live.id });
  }

  act(member: Member, input: JsonObject): ActAck | Refusal {
    const { match, live } = this;
    const action = match.game.parseAction(input);
    if (!action.ok) return action;
    if (member.seat === null) return refuse('not_seated', 'You will have a seat in the next match.');
    if (!match.started) return refuse('not_playing', 'The match has not started.');
    if (action.nextMatch) {
      const asked = this.askForNext(member, action.nextMatch);
      return asked.ok ? { ok: true, matchId: live.id, entry: null } : asked;
    }
    if (!match.result && this.status.phase !== 'playing' && !this.umpire?.takesLateMoves)
      return refuse('not_playing');
    const applied = live.apply({ type: 'action', seat: member.seat, action: action.value });
    return applied.ok ? { ok: true, matchId: live.id, entry: applied.position } : applied;
  }

  askForNext(member: Member, { name, keepLayout = false }: NextMatchRequest): Reply {
    if (this.umpire) return refuse('wrong_phase', "A tournament's match is played once.");
    member.ready = true;
    this.data.keepLayout ||= keepLayout;
    if (name === undefined) return { ok: true };
    const playerName = this.roster.connectionOf(member)?.player?.name ?? '';
    member.name = name;
    member.hasOwnName = foldText(name) !== foldText(playerName);
    return { ok: true };
  }

  /** Takes back requests for the next match. */
  withdrawVotes(members: readonly Member[]): void {
    for (const member of members) if (member.seat !== null) member.ready = false;
    this.data.keepLayout &&= this.roster.seated.some(({ ready }) => ready);
  }

  keysOf(member: Member): readonly Key[] {
    return this.heldKeys.get(member.playerId) ?? [];
  }

  hold(member: Member, keys: readonly Key[]): void {
    this.heldKeys.set(member.playerId, keys);
    if (member.seat === null || !this.match.started) return;
    this.live.hold(member.seat, keys, this.status.phase === 'playing');
  }

  pause(member: Member, paused: boolean): Reply {
    const { match } = this;
    const isAlone = this.roster.members.every((other) => (other === member) === (other.seat !== null));
    if (match.result) return refuse('match_over');
    if (this.umpire) return refuse('cannot_pause', 'Only its organiser can pause a tournament.');
    if (!match.game.realtime || !match.started || (paused && !isAlone) || member.seat === null) {
      return refuse('cannot_pause');
    }
    this.data.pausedByPlayer = paused;
    return { ok: true };
  }

  release(member: Member): void {
    const { match } = this;
    if (member.seat !== null) this.umpire?.noteLeaving(member.seat);
    if (member.seat !== null && match.started && !match.result) {
      this.live.apply({ type: 'leave', seat: member.seat });
      // Otherwise a vote to restart would carry because somebody left, and wipe the run.
      this.withdrawVotes(this.roster.members);
    }
    this.heldKeys.delete(member.playerId);
    this.roster.release(member);
  }

  /** For a player who has been away for too long. */
  giveUpOn(member: Member): void {
    const { roster, match, data } = this;
    const connection = roster.connectionOf(member);
    if (connection) this.around.onUnseated(connection);
    // When nobody has come back from a restart, it is mere chance whose time runs out first.
    const isDeserted = data.lineup.length > 1 && !data.lineup.some((player) => roster.hasArrived(player));
    if (match.started && isDeserted) this.end('idle');
    this.release(member);
  }

  /** Ends the wait for a player whose absence has paused the match. */
  playOnWithout(member: Member): Reply {
    const waitedMs =
      member.seat === null ? 0 : this.absences.waited(member.seat, this.around.clock.elapsed());
    if (this.umpire || waitedMs < LIMITS.playOnWaitMs) {
      const seconds = LIMITS.playOnWaitMs / 1000;
      return refuse(
        'wrong_phase',
        `A player cannot be removed during a match, unless it has been paused for them for ${seconds} seconds.`,
      );
    }
    this.giveUpOn(member);
    return { ok: true };
  }

  rename(member: Member, name: string): void {
    if (member.hasOwnName) return;
    this.roster.rename(member, name);
    if (this.match.started) this.storeSeats();
  }

  renameAll(nameOf: (occupant: Occupant) => string): void {
    for (const occupant of [...this.data.members, ...this.data.lineup]) occupant.name = nameOf(occupant);
    if (this.match.started) this.storeSeats();
  }

  /** A match that is over stays as it was. */
  setSpectating(on: boolean): void {
    const { data, match } = this;
    data.spectating = on;
    if (match.result) return;
    if (data.terms && !on) data.terms = termsInPrivate(data.terms, data);
    this.around.outbox.write({ type: 'watchable', matchId: this.live.id, watchable: this.terms.watchable });
  }

  /** The first is the one that players are told. */
  private get pauseReasons(): PauseReason[] {
    const { data, roster, match } = this;
    const reasons: PauseReason[] = [];
    const isAbsence = match.game.realtime
      ? this.unattendedSeats.length > 0
      : !roster.seated.some((member) => roster.isPresent(member));
    if (data.fixture?.held) reasons.push('organiser');
    if (data.pausedByPlayer) reasons.push('player');
    if (isAbsence) reasons.push('absence');
    if (this.live.recording.outranStorage) reasons.push('storage');
    return reasons;
  }

  /**
   * The seats of a real-time match that are still in play and have nobody at the keys. A score attack's run waits only
   * for a player whom a restart cut off, since any other pause would be time to think.
   */
  private get unattendedSeats(): number[] {
    const { roster, match, umpire } = this;
    const seats: number[] = [];
    if (!match.game.realtime) return seats;
    for (const member of roster.members) {
      const isHere = umpire ? roster.hasArrived(member) : roster.isPresent(member);
      if (!isHere && member.seat !== null && !match.isOut(member.seat)) seats.push(member.seat);
    }
    return seats;
  }

  /** A match never starts while one of its players is away, unless that is its only player. */
  private settleMatches(showEnd: () => void): void {
    const { roster } = this;
    const { members } = roster;
    const mayStart = members.length === 1 || roster.allPresent;
    if (!this.match.started && !this.match.result) {
      roster.seat();
      if (members.length >= this.match.seating.capacity && mayStart) this.start();
    }
    this.live.settle();
    if (members.length === 0 || !mayStart) return;
    if (this.match.result?.reason !== 'limit' && !members.every((member) => member.ready)) return;

    const keptLayout = this.data.keepLayout ? this.match.header.layoutSeed : undefined;
    this.putAway('restart');
    showEnd();
    this.live = this.openMatch(keptLayout);
    this.absences = new Stopwatch(COUNTDOWN_MS);
    roster.seat();
    if (members.length >= this.match.seating.minPlayers) this.start();
    this.live.settle();
  }

  /** A line client is no lasting player, and so has no page and no rank. */
  private storedSeats(house: string | undefined): Occupant[] {
    const seats = this.roster.occupants(house);
    return this.data.origin === 'line' ? seats.map((seat) => ({ ...seat, playerId: null })) : seats;
  }

  private storeSeats(): void {
    const seats = this.storedSeats(this.match.seating.house);
    this.around.outbox.write({ type: 'seats', matchId: this.live.id, seats });
  }

  private openMatch(keptLayout?: string): LiveMatch {
    const { game, outbox, clock, calendar } = this.around;
    const { data } = this;
    const seed = newSeed();
    const layoutSeed =
      keptLayout ??
      data.fixture?.layoutSeed ??
      game.sharedLayout(data.options, calendar.at(clock.now()).day) ??
      newSeed();
    const header = createHeader(game, {
      id: randomId(),
      options: data.options,
      seed,
      layoutSeed,
      timeLimitTicks: data.fixture?.timeLimitTicks,
    });
    const match = new Match(game, header, seed);
    data.matchId = header.id;
    data.pausedByPlayer = false;
    data.keepLayout = false;
    data.terms = undefined;
    data.restarted = keptLayout !== undefined;
    outbox.write({ type: 'match', header, seed, room: data, at: clock.now() });
    return this.goLive({ match, recorded: undefined });
  }

  private goLive({ match, recorded }: RestoredMatch): LiveMatch {
    const onEnded = (): void => {
      // A vote to restart the match in hand is no vote for what follows its end.
      if (match.result?.reason !== 'restart') this.withdrawVotes(this.roster.members);
      this.list();
      this.umpire?.reportEnd();
    };
    return new LiveMatch(match, { ...this.around, onEnded }, recorded);
  }

  private list(): void {
    const { outbox, clock, calendar } = this.around;
    const end = { seats: this.storedSeats(undefined), durationMs: this.live.recording.atMs, at: clock.now() };
    const listing = listingOf(this.data, this.match, calendar, end);
    if (listing) outbox.write({ type: 'listed', ...listing });
  }
}
