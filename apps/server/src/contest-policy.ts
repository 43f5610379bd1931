import type { EventBus } from './common/event-bus.ts';
import { NightPolicy } from './features/nights/room-policy.ts';
import { TournamentPolicy } from './features/tournaments/room-policy.ts';
import type { RoomPolicy } from './rooms/policies/policy.ts';
import type { RoomState } from './rooms/room-state.ts';
import type { RoomData } from './rooms/store.ts';

/** The policy of a room that a contest has opened. A tournament's names no kind. */
export function contestPolicy(data: RoomData, events: EventBus): RoomPolicy<RoomState> {
  return data.fixture?.kind === 'night' ? new NightPolicy(data, events) : new TournamentPolicy(data, events);
}
