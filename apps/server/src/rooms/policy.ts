import type { Match } from '@fairground/engine';
import type { Envelope, Player, Reply } from '@fairground/protocol';
import type { NamedTimer } from './parts/timers.ts';
import type { RoomState } from './room-state.ts';
import type { Member } from './store.ts';

/**
 * All that differs between kinds of room. Casual rooms have `CasualPolicy`, and each kind of contest brings its own.
 * A room has its own instance. What that keeps in memory is lost at a restart, and what it keeps in `data` is stored.
 */
export interface RoomPolicy {
  /** What every match in the room is set up with. */
  readonly matchSetup: { layoutSeed?: string; timeLimitTicks?: number };
  /** Whether its scores may go on a leaderboard. */
  readonly isRanked: boolean;
  /** An organiser has paused the room. */
  readonly isHeld: boolean;
  describe(room: RoomState): Pick<Envelope, 'creatorId' | 'inviteOnly' | 'tournament'>;
  /** Whether a duel between the seated players may be rated. */
  mayRate(room: RoomState): boolean;

  // Who may sit, and what they may ask.
  mayJoin(room: RoomState, player: Player, invite: string | null | undefined): Reply;
  permits(request: 'pause' | 'rematch'): Reply;
  /** Whether a move counts although the match is not in play. */
  takesLateMove?(room: RoomState): boolean;
  /** Whether seated players who are elsewhere should be called to the room. */
  callsAbsentPlayers(room: RoomState): boolean;

  // When a match starts.
  /** Called once, when the room is created or restored. */
  onOpened?(room: RoomState, isRestored: boolean): void;
  /** Called after each change while the match is in its lobby. It may start the match, or end it. */
  settleLobby(room: RoomState): void;
  /** A stand-in for the lobby to show, if the real layout is a secret until the start. */
  lobbyMatch?(room: RoomState): Match | undefined;

  // What a stall costs.
  /** A real-time match pauses for a player of whom this is false. */
  isAttending(room: RoomState, member: Member): boolean;
  /** Called after each change, to note who is keeping the match waiting. */
  measureWaits(room: RoomState): void;
  /** How long the match has now been paused for this player, if the others may choose to play on without them. */
  pausedForMs?(room: RoomState, member: Member): number | undefined;
  /** The timers that should be running now, beside the countdown and the turn timer. */
  timers(room: RoomState): NamedTimer[];
  onTurnExpired(room: RoomState): void;
  /** A player is about to give up this seat for good. */
  onLeave?(room: RoomState, seat: number): void;

  // What follows the end.
  /** What it writes is stored in the same commit as the result. */
  onMatchEnded?(room: RoomState): void;
  wantsNextMatch(room: RoomState): boolean;
}
