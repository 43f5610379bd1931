import { LIMITS, refuse, type Player, type Reply } from '@fairground/protocol';
import { COUNTDOWN_MS } from '../parts/match-session.ts';
import { Stopwatch } from '../parts/stopwatch.ts';
import type { NamedTimer } from '../parts/timers.ts';
import type { PolicyFields, RoomPolicy } from './policy.ts';
import type { RoomState } from '../room-state.ts';
import type { Member } from '../store.ts';

/** How long a quick match looks for people before it offers rivals. */
const RIVALS_AFTER_MS = 8000;

/** A room that a player made: anybody may come, the first to come is its creator, and matches follow one another. */
export class CasualPolicy implements RoomPolicy<RoomState> {
  readonly matchSetup = {};
  readonly isRanked = true;
  readonly isHeld = false;
  /** How long each seat's absence has paused a real-time match, the countdowns after it included. */
  private absences = new Stopwatch(COUNTDOWN_MS);
  private absencesMatchId = '';
  private hasWaitedForPeople = false;

  describe({ data, match, isInLobby }: RoomState): PolicyFields {
    const isDue = this.hasWaitedForPeople && isInLobby;
    return {
      creatorId: data.members[0]?.playerId ?? '',
      inviteOnly: data.invite !== null,
      offersRivals: isDue && match.game.withRivals(data.options, data.members.length) ? true : undefined,
    };
  }

  mayRate(): boolean {
    return true;
  }

  mayJoin({ data, match }: RoomState, player: Player, invite: string | null | undefined): Reply {
    // With spectating off, a latecomer who needs no invite could watch just by joining.
    if (!data.spectating && data.invite === null && match.started) return refuse('spectating_off');
    if (data.removed.includes(player.id)) return refuse('removed');
    if (data.invite !== null && invite !== data.invite) return refuse('invite_required');
    if (data.members.length >= match.seating.capacity) return refuse('room_full');
    if (data.origin === 'quick' && player.bot && data.members.some(({ kind }) => kind === 'person'))
      return refuse('people_only');
    return { ok: true };
  }

  permits(): Reply {
    return { ok: true };
  }

  callsAbsentPlayers({ seats, isInMatch }: RoomState): boolean {
    return seats.connected > 0 || (isInMatch && seats.seated.length > 1);
  }

  settleLobby(room: RoomState): void {
    room.seats.deal();
    if (room.seats.members.length >= room.match.seating.capacity && mayStart(room)) room.start();
  }

  isAttending({ seats }: RoomState, member: Member): boolean {
    return seats.isPresent(member);
  }

  measureWaits(room: RoomState): void {
    if (this.absencesMatchId !== room.session.id) this.absences = new Stopwatch(COUNTDOWN_MS);
    this.absencesMatchId = room.session.id;
    this.absences.runFor(room.isInMatch ? room.unattendedSeats : [], room.clock.elapsed());
  }

  pausedForMs({ clock }: RoomState, { seat }: Member): number | undefined {
    return seat === null ? undefined : this.absences.waited(seat, clock.elapsed());
  }

  timers(room: RoomState): NamedTimer[] {
    const timers = [...room.limitTimer(LIMITS.matchMs), ...this.graceTimers(room)];
    if (room.data.origin === 'quick' && room.isInLobby && !this.hasWaitedForPeople)
      timers.push(['rivals', { ms: RIVALS_AFTER_MS, onExpiry: () => (this.hasWaitedForPeople = true) }]);
    return timers;
  }

  onTurnExpired(room: RoomState): void {
    room.apply({ type: 'timeout' });
  }

  wantsNextMatch(room: RoomState): boolean {
    const { members } = room.seats;
    if (members.length === 0 || !mayStart(room)) return false;
    return room.match.result?.reason === 'limit' || members.every(({ ready }) => ready);
  }

  /** Each takes the seat of a player who has been away for too long. */
  protected graceTimers(room: RoomState): NamedTimer[] {
    const { seats } = room;
    const timers: NamedTimer[] = [];
    const graceMs = seats.members.length > 1 ? LIMITS.sharedGraceMs : LIMITS.soloGraceMs;
    for (const member of seats.members) {
      const { seat, playerId } = member;
      const pausesOthers = seats.seated.length > 1 && seat !== null && this.absences.running.includes(seat);
      if (seats.connectionOf(member) && !pausesOthers) continue;
      // The others wait for so long in all, however often a player drops.
      const ms = Math.max(0, Math.ceil(graceMs - (pausesOthers ? this.absences.spent(seat) : 0)));
      timers.push([`grace ${playerId} ${graceMs}`, { ms, onExpiry: () => room.releaseAbsent(member) }]);
    }
    return timers;
  }
}

/** A match never starts while one of its players is away, unless that is its only player. */
function mayStart({ seats }: RoomState): boolean {
  return seats.members.length === 1 || seats.members.every((member) => seats.isPresent(member));
}
