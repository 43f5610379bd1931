import type { RoomState } from './use-snapshot.ts';

/** Whether a match that needs all of its players was decided by one who left, or never came. */
export function isForfeit({ result, minPlayers }: Pick<RoomState, 'result' | 'minPlayers'>): boolean {
  return result?.reason === 'left' && result.winner !== null && minPlayers > 1;
}
