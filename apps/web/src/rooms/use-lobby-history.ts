import type { Seat } from '@fairground/protocol';
import { membersOf, type RoomState } from '@fairground/view';
import { useState } from 'react';

interface LobbyHistory {
  /** The players of the last match who have left the room since. */
  departed: Seat[];
  /** The match ended in its lobby, so nothing was played. */
  isAbandoned: boolean;
}

/** What one snapshot cannot say about a lobby, from the snapshots that this page saw before it. */
export function useLobbyHistory(state: RoomState): LobbyHistory {
  const [seen, setSeen] = useState<{ state: RoomState; played: Seat[]; isAbandoned: boolean }>({
    state,
    played: [],
    isAbandoned: false,
  });
  if (seen.state !== state) {
    const before = seen.state;
    const neverBegan = state.matchId === before.matchId && (before.lobby || seen.isAbandoned);
    setSeen({
      state,
      played: before.lobby ? seen.played : before.seats,
      isAbandoned: neverBegan && !!state.result && state.result.reason !== 'finished' && !state.tournament,
    });
  }
  const present = membersOf(state).map(({ playerId }) => playerId);
  return {
    departed: seen.played.filter(({ playerId }) => playerId !== null && !present.includes(playerId)),
    isAbandoned: seen.isAbandoned,
  };
}
