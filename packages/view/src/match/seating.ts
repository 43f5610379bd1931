import type { Seat } from '@fairground/protocol';
import type { RoomState } from './source.ts';

/** Everybody who plays in the room, or will in its next match. */
export function membersOf({ seats, queue }: RoomState): Seat[] {
  return [...seats, ...queue].filter((seat) => seat.kind !== 'house' && !seat.left);
}

export function freePlaces(state: RoomState): number {
  return Math.max(0, state.capacity - membersOf(state).length);
}

/** Whether a match that needs all of its players was decided by one who left, or never came. */
export function isForfeit({ result, minPlayers }: Pick<RoomState, 'result' | 'minPlayers'>): boolean {
  return result?.reason === 'left' && result.winner !== null && minPlayers > 1;
}
