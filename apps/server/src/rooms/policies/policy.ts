import type { Match } from '@fairground/engine';
import type { EndReason, Envelope, MatchHeader, Player, Reply } from '@fairground/protocol';
import type { NamedTimer } from '../parts/timers.ts';
import type { Member } from '../store.ts';

export type MatchSetup = Partial<Pick<MatchHeader, 'layoutSeed' | 'timeLimitTicks'>>;
/** The part of a snapshot that the policy decides. */
export type PolicyFields = Pick<
  Envelope,
  'creatorId' | 'inviteOnly' | 'tournament' | 'night' | 'offersRivals'
>;

/**
 * All that differs between kinds of room. Casual rooms have `CasualPolicy`, and each kind of contest brings its own.
 * A room has its own instance. What that keeps in memory is lost at a restart, and what it keeps in `data` is stored.
 * `State` is always `RoomState`, which itself imports this file.
 */
export interface RoomPolicy<State> {
  /** What every match in the room is set up with. */
  readonly matchSetup: MatchSetup;
  /** Whether its scores may go on a leaderboard. */
  readonly isRanked: boolean;
  /** An organiser has paused the room. */
  readonly isHeld: boolean;
  /** The length of a turn, in a game that has no turn timer of its own. By default a turn can take any time. */
  readonly turnSeconds?: number;
  describe(room: State): PolicyFields;
  /** Whether a duel between the seated players may be rated. */
  mayRate(room: State): boolean;

  // Who may sit, and what they may ask.
  mayJoin(room: State, player: Player, invite: string | null | undefined): Reply;
  permits(request: 'pause' | 'rematch'): Reply;
  /** Whether a move counts although the match is not in play. */
  takesLateMove?(room: State): boolean;
  /** Whether seated players who are elsewhere should be called to the room. */
  callsAbsentPlayers(room: State): boolean;

  // When a match starts.
  /** Called once, when the room is created or restored. */
  onOpened?(room: State, isRestored: boolean): void;
  /** Called after each change while the match is in its lobby. It may start the match, or end it. */
  settleLobby(room: State): void;
  onStarted?(room: State): void;
  /** A stand-in for the lobby to show, if the real layout is a secret until the start. */
  lobbyMatch?(room: State): Match | undefined;

  // What a stall costs.
  /** A real-time match pauses for a player of whom this is false. */
  isAttending(room: State, member: Member): boolean;
  /** Called after each change, to note who is keeping the match waiting. */
  measureWaits(room: State): void;
  /** How long the match has now been paused for this player, if the others may choose to play on without them. */
  pausedForMs?(room: State, member: Member): number | undefined;
  /** The timers that should be running now, beside the countdown and the turn timer. */
  timers(room: State): NamedTimer[];
  /** A move of this player's has been accepted. */
  onActed?(member: Member): void;
  onTurnExpired(room: State): void;
  /** A player is about to give up this seat for good. */
  onLeave?(room: State, seat: number): void;

  // What follows the end.
  /** Why a match that its rules would play on has to end now, if it does. */
  dueEnd?(room: State): EndReason | undefined;
  /** What it writes is stored in the same commit as the result. */
  onMatchEnded?(room: State): void;
  wantsNextMatch(room: State): boolean;
}
