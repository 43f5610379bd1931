import { refuse, type ContestKindName, type Reply } from '@fairground/protocol';
import type { EventBus } from '../../common/event-bus.ts';
import type { Command } from '../../rooms/command.ts';
import type { NamedTimer } from '../../rooms/parts/timers.ts';
import type { RoomState } from '../../rooms/room-state.ts';
import type { Write } from '../../rooms/store.ts';
import type { Orders, Place, Progress, Report, Verdict } from './room-messages.ts';

const PROGRESS_MS = 1000;
/** A little later than that, so that a busy room reports with a move and not with a snapshot of its own. */
const LATE_PROGRESS_MS = 1200;

/** What the rooms of every contest do: reserve their seats, call their players, play one match, and report on it. */
export abstract class ContestPolicy<Assignment extends Place = Place> {
  readonly isRanked = false;
  abstract readonly kind: ContestKindName;
  private reported = { json: '', at: -Infinity, started: false };

  constructor(
    readonly assignment: Assignment,
    private readonly events: EventBus,
  ) {}

  get isHeld(): boolean {
    return this.assignment.held;
  }

  mayJoin(): Reply {
    return refuse('room_full', `The seats in a ${this.noun}'s room are reserved.`);
  }

  permits(request: 'pause' | 'rematch'): Reply {
    return request === 'pause'
      ? refuse('cannot_pause', `Only its organiser can pause a ${this.noun}.`)
      : refuse('wrong_phase', `A ${this.noun}'s match is played once.`);
  }

  callsAbsentPlayers(): boolean {
    return true;
  }

  wantsNextMatch(): boolean {
    return false;
  }

  /** The command that brings the room into line with its contest. */
  abstract obey(orders: Orders): Command;

  protected abstract readonly noun: string;

  protected reportOpened(room: RoomState): void {
    room.outbox.write(writeOf(room, { kind: 'opened', assignment: this.assignment, roomId: room.data.id }));
  }

  /** At most once a second, once the match has begun. With `announce`, the contest is told of it at once. */
  protected reportProgress(room: RoomState, progress: Progress, announce: boolean): void {
    const now = room.clock.elapsed();
    if (room.match.result || (this.reported.started && now - this.reported.at < PROGRESS_MS)) return;
    const json = JSON.stringify(progress);
    if (json === this.reported.json) return;
    this.reported = { json, at: now, started: room.match.started };
    room.outbox.writeLater(writeOf(room, { kind: 'progress', progress }));
    void room.outbox.flush().then((isStored) => isStored && announce && this.announce());
  }

  /** Makes the room settle again, while there is progress that it has not reported. */
  protected progressTimer(room: RoomState, progress: Progress): NamedTimer[] {
    const isMoving = room.match.game.realtime && room.status.phase === 'playing';
    if (!isMoving && JSON.stringify(progress) === this.reported.json) return [];
    return [[`progress ${this.reported.at}`, { ms: LATE_PROGRESS_MS }]];
  }

  protected reportVerdict(room: RoomState, verdict: Verdict): void {
    room.outbox.write(writeOf(room, { kind: 'decided', verdict }));
    room.outbox.send(() => this.announce());
  }

  protected closingTimer(room: RoomState, ms: number): NamedTimer[] {
    const releaseAll = (): void => room.seats.members.forEach((member) => room.release(member));
    return [['closing', { ms, onExpiry: releaseAll }]];
  }

  private announce(): void {
    this.events.publish('tournament', { id: this.assignment.tournament.id });
  }
}

function writeOf({ session }: RoomState, report: Report): Write {
  return { type: 'policy', matchId: session.id, report };
}
