import { usePlayer } from '../player/identity.ts';
import type { RoomState } from '../room/use-snapshot.ts';

/** Whether this viewer may open a match's replay and record. One that was played in private is for its players alone. */
export function useCanReplay({ privateReplay, seats }: RoomState): boolean {
  const playerId = usePlayer()?.id;
  return !privateReplay || seats.some((seat) => seat.playerId === playerId);
}
