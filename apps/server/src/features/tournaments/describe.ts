import { hasEnded, type Pairing, type Tournament, type TournamentSummary } from '@fairground/protocol';
import { dateOf, headOf, type ContestMatch } from '../contests/state.ts';
import { scheduleOf, type ScheduledPairing } from './schedule.ts';
import { standingsOf } from './standings.ts';
import type { TournamentHeader, TournamentState } from './state.ts';

function describeMatch(match: ContestMatch | undefined): Pairing['drawn'][number] {
  const { scores = [] } = match?.verdict ?? match?.progress ?? {};
  return {
    matchId: match?.matchId ?? null,
    scores,
    replayable: scores.length > 0 && match?.hasReplay === true,
  };
}

function describePairing(
  state: TournamentState,
  { round, slot, sides, matches, decision }: ScheduledPairing,
): Pairing {
  const players = sides.map((side) => side?.playerId ?? null);
  // Between a draw and its decider, the last match is over and the next is not there yet.
  const drawn = matches.filter((match) => match.verdict && (!decision || match !== matches.at(-1)));
  const match = matches[drawn.length];
  const { matchId, scores, replayable } = describeMatch(match);
  const isLive = !decision && round <= state.round && !hasEnded(state);
  const isDone = decision !== undefined;
  const liveStatus = scores.length > 0 ? 'playing' : 'waiting';
  return {
    matchId,
    scores,
    replayable,
    slot,
    players,
    status: isLive ? liveStatus : isDone ? 'done' : 'scheduled',
    roomId: isLive && match?.hasRoom ? match.roomId : null,
    present: isLive ? (match?.progress?.present.flatMap((seat) => players[seat] ?? []) ?? []) : [],
    outcome: decision?.outcome ?? null,
    winner: decision?.winner?.playerId ?? null,
    forfeited: decision?.forfeited.map(({ playerId }) => playerId) ?? [],
    drawn: drawn.map(describeMatch),
  };
}

export function summarize(header: TournamentHeader, entrantCount: number): TournamentSummary {
  const { game, format, players, settings } = header;
  return { ...headOf(header, entrantCount), game, format, players, settings };
}

export function describe(state: TournamentState): Tournament {
  const schedule = scheduleOf(state);
  const entrants = standingsOf(state, schedule);
  const leaders = entrants.filter(({ rank, status, points }) => rank === 1 && status === 'in' && points > 0);
  return {
    ...summarize(state, state.entries.filter(({ status }) => status === 'in').length),
    package: Object.hasOwn(state.packages, state.game) ? state.packages[state.game] : undefined,
    entrants,
    removedIds: state.entries.filter(({ status }) => status === 'removed').map(({ playerId }) => playerId),
    rounds: schedule.map((pairings, index) => ({
      number: index + 1,
      pairings: pairings.map((pairing) => describePairing(state, pairing)),
    })),
    betweenRounds: state.betweenRounds,
    nextRoundAt: dateOf(state.nextRoundAt),
    winners: state.status === 'finished' ? leaders.map(({ playerId }) => playerId) : [],
  };
}
