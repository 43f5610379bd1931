import { Match } from '@fairground/engine';
import { hashText, LIMITS, type EndReason } from '@fairground/protocol';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { EventBus } from '../../common/event-bus.ts';
import { DONE, UNCHANGED, type Command } from '../../rooms/command.ts';
import { Stopwatch } from '../../rooms/parts/stopwatch.ts';
import type { NamedTimer } from '../../rooms/parts/timers.ts';
import type { MatchSetup, PolicyFields, RoomPolicy } from '../../rooms/policies/policy.ts';
import type { RoomState } from '../../rooms/room-state.ts';
import type { Member, RoomData } from '../../rooms/store.ts';
import { placeSchema, type Orders, type Progress } from '../contests/room-messages.ts';
import { ContestPolicy } from '../contests/room-policy.ts';

/** What a room is told when it is opened for a pairing. */
const assignmentSchema = placeSchema.extend({
  organiserId: z.string().optional(),
  /** Set for a score attack's run, which starts together with all the others. */
  layoutSeed: z.string().optional(),
  timeLimitTicks: z.int().optional(),
  showUpMs: z.int(),
  /** Seats whose players forfeited their last match, and so are waited for only briefly. */
  absent: z.array(z.int()),
});
export type Assignment = z.infer<typeof assignmentSchema>;

/** A level can take 10 ms to build, so all the lobbies of a score attack show the same one. */
const placeholders = new LRUCache<string, Match>({ max: 100 });

/**
 * A tournament's room: it starts its one match when the players are there, forfeits one who keeps it waiting, and
 * reports how the match stands. Its stopwatches are in memory, so after a restart everybody has their whole time again.
 */
export class TournamentPolicy extends ContestPolicy<Assignment> implements RoomPolicy<RoomState> {
  readonly kind = 'tournament';
  readonly turnSeconds = LIMITS.contestTurnMs / 1000;
  protected readonly noun = 'tournament';
  private readonly late = new Stopwatch();
  private readonly away = new Stopwatch();
  private readonly thinking = new Stopwatch();
  private readonly missedTurns = new Map<number, number>();
  private readonly forfeited = new Set<number>();
  private absent: readonly number[] = [];
  /** The turn in which the organiser paused. */
  private heldTurn: number | undefined;
  private allPresent = false;

  constructor(data: RoomData, events: EventBus) {
    super(assignmentSchema.parse(data.fixture), events);
    data.fixture = this.assignment;
  }

  get matchSetup(): MatchSetup {
    return this.assignment;
  }

  /** Nobody has the creator's rights. */
  describe(): PolicyFields {
    return { creatorId: '', inviteOnly: true, tournament: this.assignment.tournament };
  }

  /** An organiser can pause or cancel a match, and remove the opponent. */
  mayRate({ data }: RoomState): boolean {
    return !data.lineup.some(({ playerId }) => playerId === this.assignment.organiserId);
  }

  /** A move that was on its way when the organiser paused still counts. */
  takesLateMove({ match }: RoomState): boolean {
    return this.isHeld && this.heldTurn !== undefined && this.heldTurn === match.turn(this.turnSeconds)?.key;
  }

  onOpened(room: RoomState, isRestored: boolean): void {
    if (isRestored) return;
    this.absent = this.assignment.absent;
    room.seats.deal();
    this.reportOpened(room);
  }

  /** A score attack's runs all start together, so that nobody has seen the layout. */
  settleLobby(room: RoomState): void {
    const isReady = this.isRun
      ? this.allPresent && arrivedSeats(room).length > 0
      : missingSeats(room).length === 0;
    if (this.forfeited.size > 0) room.end('left');
    else if (isReady && !this.isHeld) room.start();
  }

  lobbyMatch({ match }: RoomState): Match | undefined {
    if (!this.isRun) return undefined;
    const seed = hashText(this.assignment.tournament.id);
    const shown =
      placeholders.get(seed) ?? new Match(match.game, { ...match.header, layoutSeed: seed }, seed);
    placeholders.set(seed, shown);
    return shown;
  }

  /** A real-time match waits only for a player whom a restart cut off, since any other pause would be time to think. */
  isAttending({ seats }: RoomState, member: Member): boolean {
    return seats.hasArrived(member);
  }

  measureWaits(room: RoomState): void {
    const { match } = room;
    const now = room.clock.elapsed();
    const missing = this.isHeld || match.result ? [] : missingSeats(room);
    const toMove = room.status.phase === 'playing' ? (match.turn(this.turnSeconds)?.seats ?? []) : [];
    this.late.runFor(match.started ? [] : missing, now);
    this.away.runFor(match.started ? missing : [], now);
    // While both have yet to move, it may be the network or the server that is slow.
    this.thinking.runFor(toMove.length === 1 && isForBots(room) ? toMove : [], now);
    // A score attack starts once the tournament sees that everybody is there.
    this.reportProgress(room, progressOf(room), this.isRun && !match.started);
  }

  timers(room: RoomState): NamedTimer[] {
    const { match } = room;
    if (match.result) return this.closingTimer(room, LIMITS.finishedFixtureMs);
    const isPlaying = room.status.phase === 'playing';
    // The limit starts afresh after a pause.
    const timers = isPlaying ? room.limitTimer(isForBots(room) ? LIMITS.botMatchMs : LIMITS.matchMs) : [];
    // While anyone who is missing still has time, all of them may yet come.
    const waitForAll = (name: string, watch: Stopwatch, allowedMs: (seat: number) => number): void => {
      const seats = watch.running;
      const ms = Math.max(0, ...seats.map((seat) => Math.ceil(allowedMs(seat) - watch.spent(seat))));
      if (seats.length > 0)
        timers.push([`${name} ${seats.join()}`, { ms, onExpiry: () => this.forfeit(room, seats) }]);
    };
    waitForAll('show-up', this.late, (seat) => this.showUpMs(room, seat));
    waitForAll('away', this.away, () => LIMITS.sharedGraceMs);

    const turnMs = 1000 * (match.turn(this.turnSeconds)?.seconds ?? 0);
    for (const seat of this.thinking.running) {
      const ms = Math.max(0, Math.ceil(LIMITS.botThinkingMs - this.thinking.spent(seat)));
      if (ms < turnMs) timers.push([`thinking ${seat}`, { ms, onExpiry: () => this.forfeit(room, [seat]) }]);
    }
    return [...timers, ...this.progressTimer(room, progressOf(room))];
  }

  onTurnExpired(room: RoomState): void {
    const stalled = (room.match.turn(this.turnSeconds)?.seats ?? []).filter((seat) => {
      const missed = (this.missedTurns.get(seat) ?? 0) + 1;
      this.missedTurns.set(seat, missed);
      return missed >= (this.absent.includes(seat) ? 1 : LIMITS.missedTurns);
    });
    if (stalled.length > 0) this.forfeit(room, stalled);
    else room.apply({ type: 'timeout' });
  }

  /** A run that has begun keeps its score, and so does a ship that is out. Any other seat that is given up is forfeited. */
  onLeave({ match }: RoomState, seat: number): void {
    if (!match.result && (!match.started || (match.seating.capacity > 1 && !match.isOut(seat))))
      this.forfeited.add(seat);
  }

  /** A race could go on with one ship, but the duel is decided. */
  dueEnd(): EndReason | undefined {
    return this.forfeited.size > 0 ? 'left' : undefined;
  }

  /** Without a verdict, a match that is not cancelled is played again. */
  onMatchEnded(room: RoomState): void {
    const { match } = room;
    if (!match.result || match.result.reason === 'error' || match.result.reason === 'cancelled') return;
    // The room was closed before anything could be decided.
    if (!match.started && this.forfeited.size === 0) return;
    this.reportVerdict(room, {
      scores: progressOf(room).scores,
      winner: match.started ? match.result.winner : null,
      forfeited: [...this.forfeited].sort(),
      timeMs: match.rank(false)?.timeMs,
      came: match.started ? undefined : arrivedSeats(room),
    });
  }

  obey({ held, cancelled, hurried, allPresent, out, removed }: Orders): Command {
    return (room) => {
      // However long the organiser's pause lasts, the room is not idle.
      if (held) room.noteActivity();
      if (room.match.result) return UNCHANGED;
      // Otherwise an organiser could hand a friend any duel by removing the opponent.
      if (room.seats.members.some(({ playerId }) => removed.includes(playerId))) unrate(room);
      if (cancelled) room.end('cancelled');
      else if (out.length > 0) this.forfeit(room, out);
      else if (held !== this.isHeld) this.hold(room, held);
      else if (hurried && this.late.running.length > 0) this.forfeit(room, this.late.running);
      else if (allPresent && !this.allPresent) this.allPresent = true;
      else return UNCHANGED;
      return DONE;
    };
  }

  private get isRun(): boolean {
    return this.assignment.layoutSeed !== undefined;
  }

  private showUpMs(room: RoomState, seat: number): number {
    const briefMs = isForBots(room) ? LIMITS.absentBotWaitMs : LIMITS.absentPersonWaitMs;
    return Math.min(this.assignment.showUpMs, this.absent.includes(seat) ? briefMs : Infinity);
  }

  private hold({ match }: RoomState, held: boolean): void {
    this.assignment.held = held;
    this.heldTurn = match.turn(this.turnSeconds)?.key;
  }

  private forfeit(room: RoomState, seats: readonly number[]): void {
    const { members } = room.seats;
    const leaving = members.filter(({ seat }) => seat !== null && seats.includes(seat));
    if (leaving.length < members.length) return leaving.forEach((member) => room.release(member));
    // Leaving one by one would hand the match to whoever left last.
    for (const seat of seats) this.onLeave(room, seat);
    unrate(room);
    room.end('left');
  }
}

function isForBots({ data }: RoomState): boolean {
  return data.lineup[0]?.kind === 'bot';
}

function missingSeats({ seats, match }: RoomState): number[] {
  const away = seats.members.flatMap((member) => (seats.connectionOf(member) ? [] : (member.seat ?? [])));
  return away.filter((seat) => !match.isOut(seat));
}

function arrivedSeats({ seats, data }: RoomState): number[] {
  return data.lineup.flatMap((player, seat) => (seats.hasArrived(player) ? seat : []));
}

function progressOf({ seats, match }: RoomState): Progress {
  return {
    present: seats.members.flatMap((member) => (seats.connectionOf(member) ? (member.seat ?? []) : [])),
    scores: match.started ? match.scores() : [],
  };
}

function unrate({ data }: RoomState): void {
  if (data.terms) data.terms.rated = false;
}
