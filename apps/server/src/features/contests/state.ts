import {
  hasEnded,
  HIDDEN_NAME,
  randomId,
  refuse,
  type ContestHead,
  type Player,
  type Refusal,
  type Visibility,
} from '@fairground/protocol';
import type { Restriction } from '../../db/tables.ts';
import { newSeed } from '../../rooms/room-state.ts';
import { publicName } from '../players/public-name.ts';
import type { Progress, Verdict } from './room-messages.ts';

export const ENTRY_STATUSES = ['in', 'withdrawn', 'removed'] as const;

/** Short enough to read off a projector. */
const PUBLIC_ID_LENGTH = 6;

const STATUS_WORDS = {
  open: 'has not started',
  running: 'is under way',
  paused: 'is paused',
  finished: 'is over',
  cancelled: 'was cancelled',
};

export interface Entry {
  playerId: string;
  name: string;
  bot: boolean;
  /** The player no longer exists, or may no longer play. */
  gone: boolean;
  /** In order of entry. */
  position: number;
  status: (typeof ENTRY_STATUSES)[number];
  /** Null for one who was not in the draw. */
  seed: number | null;
  /** How many matches they had forfeited when they last said that they were back. */
  forgiven: number;
  emblem: number | null;
  /** Their result once the contest has finished, if they have one. */
  place: number | null;
  points: number | null;
}

/** One match in a round that has begun. A knockout's deciders are further attempts. */
export interface ContestMatch {
  round: number;
  slot: number;
  attempt: number;
  /** Its entrants, where those do not follow from a draw. */
  positions: number[] | null;
  roomId: string | null;
  matchId: string | null;
  /** Whether the room is still open, and the match's replay still stored. */
  hasRoom: boolean;
  hasReplay: boolean;
  hurried: boolean;
  progress: Progress | null;
  verdict: Verdict | null;
}

export interface ContestHeader extends Omit<ContestHead, 'entrantCount' | 'createdAt' | 'endedAt'> {
  game: string;
  players: 'people' | 'bots';
  /** Null unless the organiser may no longer play, and so can give no more commands. */
  organiserRestriction: Restriction | null;
  /** Matches that must be alike take their layout from it. It is a secret. */
  layoutSeed: string;
  betweenRounds: boolean;
  nextRoundAt: number | null;
  createdAt: number;
  endedAt: number | null;
  /** Its entries have their final places. */
  isPlaced: boolean;
  /** By game id: the package that each of its installed games had when it was made. */
  packages: Record<string, string>;
}

/** The part of a contest whose meaning its kind gives. */
export interface OwnFields {
  format: string;
  settings: object;
}

/** All that is stored of a contest. Its standings are worked out from it. */
export type ContestState<Own extends OwnFields = OwnFields> = ContestHeader &
  Own & {
    entries: Entry[];
    /** In order of round, slot and attempt. */
    matches: ContestMatch[];
  };

export function newHeader(
  {
    title,
    game,
    players,
    visibility,
  }: Pick<ContestHeader, 'title' | 'game' | 'players'> & { visibility: Visibility },
  organiser: Player,
  now: number,
): ContestHeader {
  return {
    id: visibility === 'public' ? randomId(PUBLIC_ID_LENGTH) : randomId(),
    title,
    game,
    players,
    visibility,
    organiser: { id: organiser.id, name: organiser.name, bot: organiser.bot },
    organiserRestriction: null,
    layoutSeed: newSeed(),
    status: 'open',
    round: 0,
    betweenRounds: false,
    nextRoundAt: null,
    createdAt: now,
    endedAt: null,
    isPlaced: false,
    packages: {},
  };
}

export function addEntry({ entries }: ContestState, { id, name, bot }: Player): Entry {
  const entry: Entry = {
    playerId: id,
    name,
    bot,
    gone: false,
    position: (entries.at(-1)?.position ?? 0) + 1,
    status: 'in',
    seed: null,
    forgiven: 0,
    emblem: null,
    place: null,
    points: null,
  };
  entries.push(entry);
  return entry;
}

export function addMatch(
  { matches }: ContestState,
  place: Pick<ContestMatch, 'round' | 'slot' | 'attempt' | 'positions'>,
): ContestMatch {
  const match: ContestMatch = {
    ...place,
    roomId: null,
    matchId: null,
    hasRoom: false,
    hasReplay: false,
    hurried: false,
    progress: null,
    verdict: null,
  };
  matches.push(match);
  return match;
}

export function beginNextRound(state: ContestHeader): void {
  state.round++;
  state.betweenRounds = false;
  state.nextRoundAt = null;
}

export function end(state: ContestHeader, status: 'finished' | 'cancelled', now: number): void {
  state.status = status;
  state.endedAt = now;
  state.betweenRounds = false;
  state.nextRoundAt = null;
}

/** Says whether the break must be waited out. The scheduler times it, on a clock that the date cannot move. */
export function takeBreak(
  state: ContestHeader,
  { advance, breakSeconds }: { advance: 'auto' | 'manual'; breakSeconds: number },
  now: number,
): boolean {
  const isTimed = (advance === 'auto' || state.organiserRestriction !== null) && state.status === 'running';
  state.betweenRounds = true;
  state.nextRoundAt = isTimed ? (state.nextRoundAt ?? now + 1000 * breakSeconds) : null;
  return !isTimed || breakSeconds > 0;
}

/** Takes out the players who may no longer play. Without its organiser, a contest that has begun plays itself out. */
export function applyRestrictions(state: ContestState, now: number): void {
  if (hasEnded(state)) return;
  for (const entry of state.entries) if (entry.gone && entry.status === 'in') entry.status = 'removed';
  if (state.organiserRestriction && state.status === 'open') end(state, 'cancelled', now);
  else if (state.organiserRestriction) state.status = 'running';
}

/** `noun` is what the contest is called in a sentence. */
export function notNow(
  noun: string,
  { status }: ContestHeader,
  code: 'wrong_phase' | 'entries_closed' = 'wrong_phase',
): Refusal {
  return refuse(code, `The ${noun} ${STATUS_WORDS[status]}.`);
}

export function dateOf(ms: number | null): string | null {
  return ms === null ? null : new Date(ms).toISOString();
}

/** It is built field by field: the layout seed must not slip in. */
export function headOf(header: ContestHeader, entrantCount: number): ContestHead {
  const { id, visibility, status, organiser, organiserRestriction, group, round } = header;
  return {
    id,
    // An organiser's own name is often in the title.
    title: organiserRestriction ? HIDDEN_NAME : header.title,
    visibility,
    status,
    organiser: { ...organiser, name: publicName(organiser.name, organiserRestriction) },
    group,
    entrantCount,
    round,
    createdAt: new Date(header.createdAt).toISOString(),
    endedAt: dateOf(header.endedAt),
  };
}

/** A copy that may be changed. It shares the decided matches, which never change, and so is quick to make and compare. */
export function copyOf<State extends ContestState>(state: State): State {
  return {
    ...state,
    settings: structuredClone(state.settings),
    entries: state.entries.map((entry) => ({ ...entry })),
    matches: state.matches.map((match) => (match.verdict ? match : { ...match })),
  };
}
