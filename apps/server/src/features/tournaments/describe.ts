import {
  hasEnded,
  HIDDEN_NAME,
  type Pairing,
  type Tournament,
  type TournamentSummary,
} from '@fairground/protocol';
import { publicName } from '../players/public-name.ts';
import { scheduleOf, type Tie } from './schedule.ts';
import { standingsOf } from './standings.ts';
import type { Bout, Head, State } from './state.ts';

function dateOf(ms: number | null): string | null {
  return ms === null ? null : new Date(ms).toISOString();
}

function describeMatch(bout: Bout | undefined): Pairing['drawn'][number] {
  const { scores = [] } = bout?.verdict ?? bout?.progress ?? {};
  return {
    matchId: bout?.matchId ?? null,
    scores,
    replayable: scores.length > 0 && bout?.hasReplay === true,
  };
}

function describePairing(state: State, { round, slot, sides, bouts, decision }: Tie): Pairing {
  const players = sides.map((side) => side?.playerId ?? null);
  // Between a draw and its decider, the last match is over and the next is not there yet.
  const drawn = bouts.filter((bout) => bout.verdict && (!decision || bout !== bouts.at(-1)));
  const bout = bouts[drawn.length];
  const match = describeMatch(bout);
  const isLive = !decision && round <= state.round && !hasEnded(state);
  const isDone = decision !== undefined;
  const liveStatus = match.scores.length > 0 ? 'playing' : 'waiting';
  return {
    ...match,
    slot,
    players,
    status: isLive ? liveStatus : isDone ? 'done' : 'scheduled',
    roomId: isLive && bout?.hasRoom ? bout.roomId : null,
    present: isLive ? (bout?.progress?.present.flatMap((seat) => players[seat] ?? []) ?? []) : [],
    outcome: decision?.outcome ?? null,
    winner: decision?.winner?.playerId ?? null,
    forfeited: decision?.forfeited.map(({ playerId }) => playerId) ?? [],
    drawn: drawn.map(describeMatch),
  };
}

/** It is built field by field: the layout seed must not slip in. */
export function summarize(head: Head, entrantCount: number): TournamentSummary {
  const { id, game, format, players, visibility, status, organiser, organiserStanding, settings, round } =
    head;
  return {
    id,
    // An organiser's own name is often in the title.
    title: organiserStanding ? HIDDEN_NAME : head.title,
    game,
    format,
    players,
    visibility,
    status,
    organiser: { ...organiser, name: publicName(organiser.name, organiserStanding) },
    settings,
    entrantCount,
    round,
    createdAt: new Date(head.createdAt).toISOString(),
    endedAt: dateOf(head.endedAt),
  };
}

export function describe(state: State): Tournament {
  const schedule = scheduleOf(state);
  const entrants = standingsOf(state, schedule);
  const leaders = entrants.filter(({ rank, status, points }) => rank === 1 && status === 'in' && points > 0);
  return {
    ...summarize(state, state.entries.filter(({ status }) => status === 'in').length),
    entrants,
    removedIds: state.entries.filter(({ status }) => status === 'removed').map(({ playerId }) => playerId),
    rounds: schedule.map((ties, index) => ({
      number: index + 1,
      pairings: ties.map((tie) => describePairing(state, tie)),
    })),
    betweenRounds: state.betweenRounds,
    nextRoundAt: dateOf(state.nextRoundAt),
    winners: state.status === 'finished' ? leaders.map(({ playerId }) => playerId) : [],
  };
}
