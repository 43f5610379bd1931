import type { Seat } from '@fairground/protocol';
import type { RoomState } from './use-snapshot.ts';

/** Everybody who plays in the room, or will in its next match. */
export function membersOf({ seats, queue }: RoomState): Seat[] {
  return [...seats, ...queue].filter((seat) => seat.kind !== 'house' && !seat.left);
}

export function freePlaces(state: RoomState): number {
  return Math.max(0, state.capacity - membersOf(state).length);
}
