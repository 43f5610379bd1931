import { LIMITS } from '@fairground/protocol';
import { z } from 'zod';
import type { EventBus } from '../../common/event-bus.ts';
import { DONE, UNCHANGED, type Command } from '../../rooms/command.ts';
import { Stopwatch } from '../../rooms/parts/stopwatch.ts';
import type { NamedTimer } from '../../rooms/parts/timers.ts';
import { keepsPartyGoing, returnTimer } from '../../rooms/policies/party-policy.ts';
import type { MatchSetup, PolicyFields, RoomPolicy } from '../../rooms/policies/policy.ts';
import type { RoomState } from '../../rooms/room-state.ts';
import type { Member, RoomData } from '../../rooms/store.ts';
import { placeSchema, type Orders, type Progress } from '../contests/room-messages.ts';
import { ContestPolicy } from '../contests/room-policy.ts';

/** The night's own pages take over at once, so a finished match's room need not stay. */
const CLOSING_MS = 5000;
/** A round has one clock for all its seats. */
const ALL_SEATS = 0;

/** What a room is told when it is opened for a round, and what it notes for its verdict. */
const assignmentSchema = placeSchema.extend({
  kind: z.literal('night'),
  layoutSeed: z.string(),
  introMs: z.int(),
  /** For a real-time match, and for one without ticks. */
  timeLimitTicks: z.int().optional(),
  limitMs: z.int().optional(),
  /** How much of `limitMs` was used at the room's last change. After a restart the clock goes on from here. */
  usedSeconds: z.int().optional(),
  /**
   * By player id. `absent` did not come to their last round, and `came` has been here. In a turn-based match, `acted`
   * is false from their first turn until their first move.
   */
  entrants: z.record(
    z.string(),
    z.object({ position: z.int(), absent: z.boolean(), came: z.boolean(), acted: z.boolean().optional() }),
  ),
});
export type Assignment = z.infer<typeof assignmentSchema>;

/** A game night's room. Its lobby is the round's explanation, and its match then starts on time and waits for nobody. */
export class NightPolicy extends ContestPolicy<Assignment> implements RoomPolicy<RoomState> {
  readonly kind = 'night';
  protected readonly noun = 'game night';
  /** So that the round goes on after a pause with the time that it had left. */
  private readonly played = new Stopwatch();
  private readonly restoredMs = 1000 * (this.assignment.usedSeconds ?? 0);

  constructor(data: RoomData, events: EventBus) {
    super(assignmentSchema.parse(data.fixture), events);
    data.fixture = this.assignment;
  }

  get matchSetup(): MatchSetup {
    return this.assignment;
  }

  describe(): PolicyFields {
    const { id, round } = this.assignment.tournament;
    return { creatorId: '', inviteOnly: true, night: { id, round } };
  }

  mayRate(): boolean {
    return false;
  }

  onOpened(room: RoomState, isRestored: boolean): void {
    if (!isRestored) this.reportOpened(room);
  }

  settleLobby({ seats, match }: RoomState): void {
    seats.deal(seats.members.slice(0, match.seating.capacity));
  }

  onStarted({ seats }: RoomState): void {
    seats.hasStoppedWaiting = true;
  }

  /** A lone player cannot stop the clock by dropping out. */
  isAttending(room: RoomState, member: Member): boolean {
    return room.match.game.party ? keepsPartyGoing(room, member) : !room.seats.isAwaited(member);
  }

  measureWaits(room: RoomState): void {
    this.played.runFor(room.isInMatch && !this.isHeld ? [ALL_SEATS] : [], room.clock.elapsed());
    if (this.assignment.limitMs) this.assignment.usedSeconds = Math.floor(this.usedMs / 1000);
    this.noteTurns(room);
    for (const playerId of room.seats.arrived) {
      const entrant = this.assignment.entrants[playerId];
      if (entrant) entrant.came = true;
    }
    // A party's scores are on the big screen already.
    if (!room.match.game.party) this.reportProgress(room, this.progressOf(room), false);
  }

  timers(room: RoomState): NamedTimer[] {
    const { match, status } = room;
    const { introMs, limitMs = LIMITS.matchMs } = this.assignment;
    if (match.result) return this.closingTimer(room, CLOSING_MS);
    if (this.isHeld) return [];
    if (!match.started) return [['show-up', { ms: introMs, onExpiry: () => this.begin(room) }]];
    const leftMs = Math.max(0, Math.ceil(limitMs - this.usedMs));
    const timers = [...returnTimer(room), ...room.limitTimer(leftMs)];
    if (status.pausedBy === 'absence')
      timers.push(['deserted', { ms: LIMITS.desertedRoundMs, onExpiry: () => room.end('idle') }]);
    return match.game.party ? timers : [...timers, ...this.progressTimer(room, this.progressOf(room))];
  }

  onActed({ playerId }: Member): void {
    const entrant = this.assignment.entrants[playerId];
    if (entrant) entrant.acted = true;
  }

  onTurnExpired(room: RoomState): void {
    room.apply({ type: 'timeout' });
  }

  /** Without a verdict, a match that is not cancelled is played again. */
  onMatchEnded(room: RoomState): void {
    const { match } = room;
    if (match.result?.reason === 'error' || match.result?.reason === 'cancelled') return;
    const { scores, positions = [], idle } = this.progressOf(room);
    const waited = room.seats.members.flatMap(({ playerId }) => {
      const entrant = this.assignment.entrants[playerId];
      return entrant?.came && !positions.includes(entrant.position) ? entrant.position : [];
    });
    const { timeMs } = match.rank(false) ?? {};
    this.reportVerdict(room, { scores, winner: null, forfeited: [], timeMs, positions, idle, waited });
  }

  obey({ held, cancelled, decided, hurried, removed, withdrawn }: Orders): Command {
    return (room) => {
      // However long the host's pause lasts, the room is not idle.
      if (held) room.noteActivity();
      const gone = room.seats.members.filter(({ playerId }) => [...removed, ...withdrawn].includes(playerId));
      const isSame = !cancelled && !decided && !hurried && held === this.isHeld && gone.length === 0;
      if (room.match.result || isSame) return UNCHANGED;
      this.assignment.held = held;
      if (cancelled || decided) room.end('cancelled');
      else if (hurried) room.end('limit');
      for (const member of gone) {
        room.notify(room.seats.connectionOf(member), 'not_seated', 'You are no longer in this game night.');
        room.release(member);
      }
      return DONE;
    };
  }

  private get usedMs(): number {
    return this.restoredMs + this.played.spent(ALL_SEATS);
  }

  /** Those who are here sit first. One who is not gets a seat too, unless they missed their last round. */
  private begin(room: RoomState): void {
    const { seats, match } = room;
    const entrantOf = ({ playerId }: Member): Assignment['entrants'][string] | undefined =>
      this.assignment.entrants[playerId];
    const here = seats.members.filter((member) => entrantOf(member)?.came);
    const expected = seats.members.filter((member) => !here.includes(member) && !entrantOf(member)?.absent);
    const players = [...here, ...expected].slice(0, match.seating.capacity);
    if (here.length === 0 || players.length < match.seating.minPlayers) return room.end('left');
    seats.deal(players);
    room.start();
  }

  /** One whose opponent never moves gets no turn, and is not to blame. */
  private noteTurns({ match, data, isInMatch }: RoomState): void {
    if (!isInMatch || match.game.realtime) return;
    const toMove = match.toMove();
    for (const [seat, { playerId }] of data.lineup.entries()) {
      const entrant = this.assignment.entrants[playerId ?? ''];
      if (entrant && (toMove?.includes(seat) ?? true)) entrant.acted ??= false;
    }
  }

  private progressOf({ match, data }: RoomState): Progress {
    if (!match.started) return { present: [], scores: [] };
    const positions = data.lineup.map(({ playerId }) => {
      const entrant = this.assignment.entrants[playerId ?? ''];
      return entrant?.came ? entrant.position : null;
    });
    const idle = Object.values(this.assignment.entrants).flatMap(({ position, acted }) =>
      acted === false ? position : [],
    );
    return { present: [], scores: match.scores(), positions, idle };
  }
}
