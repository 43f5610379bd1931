import { LIMITS } from '@fairground/protocol';
import { CasualPolicy } from './casual-policy.ts';
import type { NamedTimer } from '../parts/timers.ts';
import type { RoomState } from '../room-state.ts';
import type { Member } from '../store.ts';

/** Time for a room to read what the big screen says about a game. */
const EXPLANATION_MS = 10_000;

/** A match that waits for nobody stops only when all of its players are away, or are still coming back from a restart. */
export function keepsPartyGoing({ seats }: RoomState, member: Member): boolean {
  return seats.connected > 0 && !seats.isAwaited(member);
}

/** Ends that wait after a restart. */
export function returnTimer({ seats, isInMatch }: RoomState): NamedTimer[] {
  if (!isInMatch || seats.connected === 0 || !seats.seated.some((member) => seats.isAwaited(member)))
    return [];
  return [['return', { ms: LIMITS.partyReturnMs, onExpiry: () => (seats.hasStoppedWaiting = true) }]];
}

/** A casual room in a party mode. One phone that locks holds up nobody, and keeps its seat. */
export class PartyPolicy extends CasualPolicy {
  private hasExplained = false;

  onStarted({ seats, session }: RoomState): void {
    seats.hasStoppedWaiting = true;
    // Pads mean that there is a big screen.
    session.explanationDue = !this.hasExplained && seats.pads.length > 0;
    this.hasExplained = true;
  }

  override isAttending(room: RoomState, member: Member): boolean {
    return keepsPartyGoing(room, member);
  }

  override pausedForMs(): undefined {
    return undefined;
  }

  override timers(room: RoomState): NamedTimer[] {
    const { session } = room;
    const timers = [...super.timers(room), ...returnTimer(room)];
    if (session.explanationDue && room.isInMatch)
      timers.push(['show-up', { ms: EXPLANATION_MS, onExpiry: () => (session.explanationDue = false) }]);
    return timers;
  }

  /** The creator need not wait for twenty others to ask. */
  override wantsNextMatch({ seats, match }: RoomState): boolean {
    const present = seats.members.filter((member) => seats.connectionOf(member));
    if (!match.result || present.length === 0) return false;
    const [creator] = seats.members;
    return (creator?.ready === true && creator.seat !== null) || present.every(({ ready }) => ready);
  }

  /** A match that others are playing keeps every seat. Outside one, the others cannot long do without the creator. */
  protected override graceTimers(room: RoomState): NamedTimer[] {
    const { seats } = room;
    if (seats.connected > 0 && room.isInMatch) return [];
    return seats.members.flatMap((member, place): NamedTimer[] => {
      const ms = place === 0 && seats.connected > 0 ? LIMITS.sharedGraceMs : LIMITS.partyGraceMs;
      const timer = { ms, onExpiry: () => room.releaseAbsent(member) };
      return seats.connectionOf(member) ? [] : [[`grace ${member.playerId} ${ms}`, timer]];
    });
  }
}
