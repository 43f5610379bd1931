import type { Match } from '@fairground/engine';
import { LIMITS, type EndReason, type Envelope, type Reply } from '@fairground/protocol';
import type { Clock } from '../../common/clock.ts';
import type { Alarm } from '../../rooms/parts/timers.ts';
import type { Fixture, Orders, Progress } from './room-messages.ts';
import type { LiveMatch } from '../../rooms/parts/match-session.ts';
import type { Outbox } from '../../rooms/parts/outbox.ts';
import type { Roster } from '../../rooms/parts/seats.ts';
import { Stopwatch } from '../../rooms/parts/stopwatch.ts';
import type { Member, RoomData } from '../../rooms/store.ts';

const PROGRESS_MS = 1000;
/** A little later than that, so that a busy room reports with a move and not with a snapshot of its own. */
const LATE_PROGRESS_MS = 1200;

/** As much of a table as its umpire uses. */
interface Table {
  readonly data: RoomData;
  readonly roster: Roster;
  readonly live: LiveMatch;
  readonly match: Match;
  readonly status: Pick<Envelope, 'phase'>;
  start(): Reply;
  end(reason: EndReason): void;
  release(member: Member): void;
}

export interface UmpireSurroundings {
  outbox: Outbox;
  clock: Clock;
  /** Something is on disk that the tournament must act on: a verdict, or who is there for a score attack. */
  onTournamentChanged: (tournamentId: string) => void;
}

/**
 * Runs a tournament's room: starts its one match when the players are there, calls it off for one who keeps it waiting,
 * and reports how it stands. Its clocks are in memory, so after a restart everybody has their whole time again.
 */
export class Umpire {
  private readonly late = new Stopwatch();
  private readonly away = new Stopwatch();
  private readonly thinking = new Stopwatch();
  private readonly misses = new Map<number, number>();
  private readonly forfeited = new Set<number>();
  private readonly absent: readonly number[];
  private heldTurn: number | undefined;
  private allPresent = false;
  private reported = { json: '', at: -Infinity, started: false };

  constructor(
    private readonly table: Table,
    private readonly fixture: Fixture,
    private readonly around: UmpireSurroundings,
    isRecovered: boolean,
  ) {
    this.absent = isRecovered ? [] : fixture.absent;
    if (isRecovered) return;
    table.roster.seat();
    around.outbox.write({ type: 'fixtureOpened', fixture, roomId: table.data.id, matchId: table.live.id });
  }

  /** A move that was on its way when the organiser paused still counts. */
  get takesLateMoves(): boolean {
    return this.fixture.held && this.heldTurn !== undefined && this.heldTurn === this.table.match.turn()?.key;
  }

  /** How long a match without ticks may be played for at a stretch. It then ends as it stands. */
  get matchMs(): number {
    return this.isForBots ? LIMITS.botMatchMs : LIMITS.matchMs;
  }

  /** Follows every change to the table. */
  settle(): void {
    const { table, fixture } = this;
    const { match } = table;
    if (!match.started && !match.result) {
      if (this.forfeited.size > 0) table.end('left');
      else if (!fixture.held && this.mayStart) table.start();
    }
    table.live.settle();

    const now = this.around.clock.elapsed();
    const missing = fixture.held || match.result ? [] : this.missing;
    const due = table.status.phase === 'playing' ? (match.turn()?.seats ?? []) : [];
    this.late.runFor(match.started ? [] : missing, now);
    this.away.runFor(match.started ? missing : [], now);
    // While both have yet to move, it may be the network or the server that is slow.
    this.thinking.runFor(due.length === 1 && this.isForBots ? due : [], now);
    if (!match.result && (!this.reported.started || now - this.reported.at >= PROGRESS_MS))
      this.reportProgress(now);
  }

  /** Its timers, beside the match's own. */
  deadlines(): [string, Alarm][] {
    const { table, late, away, thinking } = this;
    const { match } = table;
    if (match.result) return [['closing', { ms: LIMITS.finishedFixtureMs, ring: () => this.clearRoom() }]];
    const wanted: [string, Alarm][] = [];
    // While anyone who is missing still has time, all of them may yet come.
    const awaitAll = (name: string, watch: Stopwatch, allowedMs: (seat: number) => number): void => {
      const seats = watch.running;
      const ms = Math.max(0, ...seats.map((seat) => Math.ceil(allowedMs(seat) - watch.spent(seat))));
      if (seats.length > 0) wanted.push([`${name} ${seats.join()}`, { ms, ring: () => this.callOff(seats) }]);
    };
    awaitAll('show-up', late, (seat) => this.showUpMs(seat));
    awaitAll('away', away, () => LIMITS.sharedGraceMs);

    const turnMs = 1000 * (match.turn()?.seconds ?? 0);
    for (const seat of thinking.running) {
      const ms = Math.max(0, Math.ceil(LIMITS.botThinkingMs - thinking.spent(seat)));
      if (ms < turnMs) wanted.push([`thinking ${seat}`, { ms, ring: () => this.callOff([seat]) }]);
    }
    const isMoving = match.game.realtime && table.status.phase === 'playing';
    if (isMoving || JSON.stringify(this.progress) !== this.reported.json)
      wanted.push([`progress ${this.reported.at}`, { ms: LATE_PROGRESS_MS, ring: () => undefined }]);
    return wanted;
  }

  expireTurn(): void {
    const stalled = (this.table.match.turn()?.seats ?? []).filter((seat) => {
      const misses = (this.misses.get(seat) ?? 0) + 1;
      this.misses.set(seat, misses);
      return misses >= (this.absent.includes(seat) ? 1 : LIMITS.missedTurns);
    });
    if (stalled.length > 0) this.callOff(stalled);
    else this.table.live.apply({ type: 'timeout' });
  }

  /** A run that has begun keeps its score. Any other seat that is given up is forfeited. */
  noteLeaving(seat: number): void {
    const { match } = this.table;
    if (!match.result && (!match.started || match.seating.capacity > 1)) this.forfeited.add(seat);
  }

  /** Says whether that changed anything. */
  obey({ held, cancelled, hurried, allPresent, out, removed }: Orders): boolean {
    const { table, fixture } = this;
    if (table.match.result) return false;
    // Or an organiser could hand a friend any duel by removing the opponent.
    if (table.roster.members.some(({ playerId }) => removed.includes(playerId))) this.unrate();
    if (cancelled) table.end('cancelled');
    else if (out.length > 0) this.callOff(out);
    else if (held !== fixture.held) this.hold(held);
    else if (hurried && this.late.running.length > 0) this.callOff(this.late.running);
    else if (allPresent && !this.allPresent) this.allPresent = true;
    else return false;
    return true;
  }

  /** Goes in the same commit as the match's end. Without a verdict, a match that is not cancelled is played again. */
  reportEnd(): void {
    const { match, live } = this.table;
    const { outbox } = this.around;
    if (!match.result || match.result.reason === 'error' || match.result.reason === 'cancelled') return;
    // The admin closed the room before anything could be decided.
    if (!match.started && this.forfeited.size === 0) return;
    const verdict = {
      scores: this.progress.scores,
      winner: match.started ? match.result.winner : null,
      forfeited: [...this.forfeited].sort(),
      timeMs: match.rank(false)?.timeMs,
      came: match.started ? undefined : this.came,
    };
    outbox.write({ type: 'fixtureDecided', matchId: live.id, verdict });
    outbox.send(() => this.around.onTournamentChanged(this.fixture.tournament.id));
  }

  private get missing(): number[] {
    const { roster } = this.table;
    return roster.members.flatMap((member) => (roster.connectionOf(member) ? [] : (member.seat ?? [])));
  }

  private get came(): number[] {
    const { roster, data } = this.table;
    return data.lineup.flatMap((player, seat) => (roster.hasArrived(player) ? seat : []));
  }

  /** A score attack's runs all start together, so that nobody has seen the layout. */
  private get mayStart(): boolean {
    if (this.fixture.layoutSeed === undefined) return this.missing.length === 0;
    return this.allPresent && this.came.length > 0;
  }

  private get progress(): Progress {
    const { roster, match } = this.table;
    return {
      present: roster.members.flatMap((member) => (roster.connectionOf(member) ? (member.seat ?? []) : [])),
      scores: match.started ? match.scores() : [],
    };
  }

  private get isForBots(): boolean {
    return this.table.data.lineup[0]?.kind === 'bot';
  }

  private showUpMs(seat: number): number {
    const briefMs = this.isForBots ? LIMITS.absentBotWaitMs : LIMITS.absentPersonWaitMs;
    return Math.min(this.fixture.showUpMs, this.absent.includes(seat) ? briefMs : Infinity);
  }

  private hold(held: boolean): void {
    this.fixture.held = held;
    this.heldTurn = this.table.match.turn()?.key;
  }

  private unrate(): void {
    const { terms } = this.table.data;
    if (terms) terms.rated = false;
  }

  private callOff(seats: readonly number[]): void {
    const { table } = this;
    const members = table.roster.members.filter(({ seat }) => seat !== null && seats.includes(seat));
    if (members.length < table.roster.members.length)
      return members.forEach((member) => table.release(member));
    // Leaving one by one would hand the match to whoever left last.
    for (const seat of seats) this.noteLeaving(seat);
    this.unrate();
    table.end('left');
  }

  private clearRoom(): void {
    for (const member of this.table.roster.members) this.table.release(member);
  }

  private reportProgress(now: number): void {
    const { progress } = this;
    const json = JSON.stringify(progress);
    if (json === this.reported.json) return;
    this.reported = { json, at: now, started: this.table.match.started };
    const { outbox, onTournamentChanged } = this.around;
    const isGathering = !this.table.match.started && this.fixture.layoutSeed !== undefined;
    outbox.writeLater({ type: 'fixtureProgress', matchId: this.table.live.id, progress });
    void outbox
      .flush()
      .then((stored) => stored && isGathering && onTournamentChanged(this.fixture.tournament.id));
  }
}
