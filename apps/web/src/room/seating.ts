import type { Seat } from '@fairground/protocol';
import type { RoomState } from './use-snapshot.ts';

/** Everybody who plays in the room, or will in its next match. */
export function membersOf({ seats, queue }: RoomState): Seat[] {
  return [...seats, ...queue].filter((seat) => seat.kind !== 'house' && !seat.left);
}

export function freePlaces(state: RoomState): number {
  return Math.max(0, state.capacity - membersOf(state).length);
}

export function seatOf({ seats }: RoomState, playerId: string | undefined): number | undefined {
  const seat = seats.findIndex((each) => each.playerId === playerId && !each.left);
  return seat < 0 ? undefined : seat;
}
