import { createHeader, Match, type Game, type NextMatchRequest } from '@fairground/engine';
import {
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
import { LiveMatch, type MatchSurroundings, type RestoredMatch } from './live-match.ts';
import { Roster } from './roster.ts';
import type { Member, Occupant, RoomData } from './store.ts';
import { Umpire, type UmpireSurroundings } from './umpire.ts';

const SEED_BYTES = 32;

export function newSeed(): string {
  return randomBytes(SEED_BYTES).toString('hex');
}

interface Surroundings extends Omit<MatchSurroundings, 'onEnded'>, UmpireSurroundings {
  /** The rules for new matches. A recovered match keeps its own. */
  game: Game;
  calendar: Calendar;
}

/** A room's run of matches: who plays the current one, when it starts and ends, and when the next begins. */
export class Table {
  readonly roster: Roster;
  /** In a tournament's room. */
  readonly umpire: Umpire | undefined;
  live: LiveMatch;
  /** By player, since seats are dealt again for each match. */
  private readonly heldKeys = new Map<string, readonly Key[]>();

  constructor(
    readonly data: RoomData,
    private readonly around: Surroundings,
    recovered?: RestoredMatch,
  ) {
    this.roster = new Roster(data);
    this.live = recovered ? this.goLive(recovered) : this.openMatch();
    this.umpire = data.fixture && new Umpire(this, data.fixture, around, recovered !== undefined);
  }

  get match(): Match {
    return this.live.match;
  }

  get status(): Pick<Envelope, 'phase' | 'pausedBy'> {
    if (this.match.result) return { phase: 'over' };
    if (this.data.fixture?.held)
      return { phase: this.match.started ? 'paused' : 'waiting', pausedBy: 'organiser' };
    if (!this.match.started) return { phase: 'waiting' };
    if (this.data.pausedByPlayer) return { phase: 'paused', pausedBy: 'player' };
    if (!this.roster.someoneIsPlaying) return { phase: 'paused', pausedBy: 'absence' };
    if (this.live.recording.outranStorage) return { phase: 'paused', pausedBy: 'storage' };
    return { phase: this.live.countdownDue ? 'waiting' : 'playing' };
  }

  /** Does all that follows from a change. `showEnd` is called for a match that is about to be replaced. */
  settle(showEnd: () => void): void {
    if (this.umpire) return this.umpire.settle();
    const { members } = this.roster;
    if (!this.match.started && !this.match.result) {
      this.roster.seatAll();
      if (members.length >= this.match.seating.capacity) this.start();
    }
    this.live.settle();
    if (members.length === 0) return;
    if (this.match.result?.reason !== 'limit' && !members.every((member) => member.ready)) return;

    this.putAway('restart');
    showEnd();
    this.live = this.openMatch(this.data.keepLayout ? this.match.header.layoutSeed : undefined);
    this.roster.seatAll();
    if (members.length >= this.match.seating.minPlayers) this.start();
    this.live.settle();
  }

  start(): Reply {
    const started = this.live.apply({ type: 'start', players: this.roster.members.length });
    if (!started.ok) return started;
    this.data.matchBeganAt = this.around.clock.now();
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

  askForNext(member: Member, request: NextMatchRequest): Reply {
    if (this.umpire) return refuse('wrong_phase', "A tournament's match is played once.");
    member.ready = true;
    member.name = request.name ?? member.name;
    this.data.keepLayout ||= request.keepLayout ?? false;
    return { ok: true };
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
    if (member.seat !== null && match.started && !match.result)
      this.live.apply({ type: 'leave', seat: member.seat });
    this.heldKeys.delete(member.playerId);
    this.roster.release(member);
  }

  rename(member: Member, name: string): void {
    this.roster.rename(member, name);
    if (this.match.started) this.storeSeats();
  }

  renameAll(nameOf: (occupant: Occupant) => string): void {
    for (const occupant of [...this.data.members, ...this.data.lineup]) occupant.name = nameOf(occupant);
    if (this.match.started) this.storeSeats();
  }

  /** A match stays as it was when it ended. */
  setSpectating(on: boolean): void {
    this.data.spectating = on;
    if (!this.match.result)
      this.around.outbox.write({ type: 'watchable', matchId: this.live.id, watchable: on });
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
    data.restarted = keptLayout !== undefined;
    outbox.write({ type: 'match', header, seed, room: data, at: clock.now() });
    return this.goLive({ match, recorded: undefined });
  }

  private goLive({ match, recorded }: RestoredMatch): LiveMatch {
    const onEnded = (): void => {
      this.list();
      this.umpire?.reportEnd();
    };
    return new LiveMatch(match, { ...this.around, onEnded }, recorded);
  }

  private list(): void {
    const { data, match, live } = this;
    const { outbox, clock, calendar } = this.around;
    if (!match.started || data.visibility !== 'public' || !data.spectating) return;
    if (match.result?.reason === 'cancelled') return;
    const at = clock.now();
    const seats = this.storedSeats(undefined);
    const today = calendar.at(at);
    // A day's board is for that day's layout, not for one that was kept from the day before.
    const sharedLayout = match.game.sharedLayout(data.options, today.day) ?? match.header.layoutSeed;
    // Nor is any board for a run against the clock, on a layout that others have seen.
    const ranking =
      sharedLayout === match.header.layoutSeed && !data.fixture ? match.rank(data.restarted) : undefined;
    const durationMs = live.recording.atMs;
    outbox.write({
      type: 'listed',
      matchId: live.id,
      game: data.game,
      seats,
      ranking,
      // If everybody is away, as after a restart, it is mere chance whose seat was given up first.
      rated: this.roster.connected > 0 && this.umpire?.isRated !== false ? match.rated() : undefined,
      durationMs,
      at,
      ...today,
    });
  }
}
