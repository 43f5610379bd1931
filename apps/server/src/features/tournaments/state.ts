import type { TournamentSummary } from '@fairground/protocol';
import type { Progress, Verdict } from './room-messages.ts';
import type { Restriction } from '../../db/tables.ts';

export const ENTRY_STATUSES = ['in', 'withdrawn', 'removed'] as const;

export interface Entry {
  playerId: string;
  name: string;
  /** The player no longer exists, or may no longer play. */
  gone: boolean;
  /** In order of entry. */
  position: number;
  status: (typeof ENTRY_STATUSES)[number];
  /** Null for one who was not in the draw. */
  seed: number | null;
  /** How many matches they had forfeited when they last said that they were back. */
  forgiven: number;
}

/** One match of a pairing in a round that has begun. A knockout's deciders are further attempts. */
export interface PairingMatch {
  round: number;
  slot: number;
  attempt: number;
  roomId: string | null;
  matchId: string | null;
  /** Whether the room is still open, and the match's replay still stored. */
  hasRoom: boolean;
  hasReplay: boolean;
  hurried: boolean;
  progress: Progress | null;
  verdict: Verdict | null;
}

export interface TournamentHeader extends Omit<TournamentSummary, 'entrantCount' | 'createdAt' | 'endedAt'> {
  /** Null unless the organiser may no longer play, and so can give no more commands. */
  organiserRestriction: Restriction | null;
  /** Every run of a score attack has it. It is secret until their time is up. */
  layoutSeed: string;
  betweenRounds: boolean;
  nextRoundAt: number | null;
  createdAt: number;
  endedAt: number | null;
}

/** All that is stored of a tournament. The pairings, the bracket and the standings are worked out from it. */
export interface TournamentState extends TournamentHeader {
  entries: Entry[];
  /** In order of round, slot and attempt. */
  matches: PairingMatch[];
}

/** A copy that may be changed. It shares the decided matches, which never change, and so is quick to make and compare. */
export function copyOf(state: TournamentState): TournamentState {
  return {
    ...state,
    entries: state.entries.map((entry) => ({ ...entry })),
    matches: state.matches.map((match) => (match.verdict ? match : { ...match })),
  };
}
