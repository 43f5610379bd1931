import { hasEnded, placeOf, type Night, type NightEntrant, type NightRound } from '@fairground/protocol';
import { asText, rowsOf, type Cell, type Columns } from '../../common/csv.ts';
import { dateOf, headOf } from '../contests/state.ts';
import { isDone, resultsOf, talliesOf } from './points.ts';
import { matchesOf, type NightState, type PlannedRound } from './state.ts';

function describeEntrants(state: NightState): NightEntrant[] {
  const tally = talliesOf(state);
  const listed = state.entries.filter(
    (entry) => entry.status === 'in' || (entry.status === 'withdrawn' && tally(entry).points > 0),
  );
  const totals = listed.map((entry) => tally(entry).points);
  return listed
    .map((entry): NightEntrant => {
      const { playerId, name, bot } = entry;
      const { points, absent } = tally(entry);
      const status = entry.status === 'in' ? 'in' : 'withdrawn';
      const rank = points > 0 ? placeOf(points, totals) : null;
      return { playerId, name, bot, emblem: entry.emblem ?? 0, status, absent, rank, points };
    })
    .sort((a, b) => b.points - a.points);
}

function describeRound(state: NightState, planned: PlannedRound, number: number): NightRound {
  const { game, options, seconds, party, skipped } = planned;
  const shown = state.entries.filter(({ status }) => status !== 'removed');
  const ids = new Map(shown.map(({ position, playerId }) => [position, playerId]));
  const matches = matchesOf(state, number);
  const isLive = matches.length > 0 && !hasEnded(state);
  const status = skipped ? 'skipped' : isDone(matches) ? 'done' : isLive ? 'playing' : 'scheduled';
  const results = status === 'playing' || status === 'done' ? resultsOf(matches) : [];
  return {
    number,
    game,
    options,
    seconds,
    party,
    status,
    matches: matches.map(({ positions, roomId, hasRoom, matchId, hasReplay, verdict }) => ({
      players: positions?.flatMap((position) => ids.get(position) ?? []) ?? [],
      roomId: status === 'playing' && hasRoom && !verdict ? roomId : null,
      matchId,
      replayable: hasReplay && (verdict?.scores.length ?? 0) > 0,
    })),
    results: results.flatMap(({ position, ...result }) => {
      const playerId = ids.get(position);
      return playerId === undefined ? [] : { playerId, ...result };
    }),
  };
}

export function describe(state: NightState): Night {
  const { rounds, ...settings } = state.settings;
  const entrants = describeEntrants(state);
  const leaders = entrants.flatMap(({ rank, playerId }) => (rank === 1 ? playerId : []));
  return {
    ...headOf(state, entrants.filter(({ status }) => status === 'in').length),
    settings,
    entrants,
    removedIds: state.entries.flatMap(({ status, playerId }) => (status === 'removed' ? playerId : [])),
    rounds: rounds.map((planned, index) => describeRound(state, planned, index + 1)),
    roundCount: rounds.length,
    betweenRounds: state.betweenRounds,
    nextRoundAt: dateOf(state.nextRoundAt),
    winners: state.status === 'finished' ? leaders : [],
  };
}

/** A row for each entrant, with a score and points for each round that was played. */
export function standingsRows({ entrants, rounds }: Night): Cell[][] {
  const columns: Columns<NightEntrant> = {
    rank: ({ rank }) => rank,
    name: ({ name }) => asText(name),
    points: ({ points }) => points,
  };
  for (const { number, game, results } of rounds.filter(({ status }) => status === 'done'))
    for (const part of ['score', 'points'] as const)
      columns[`round_${number}_${game}_${part}`] = (entrant) =>
        results.find(({ playerId }) => playerId === entrant.playerId)?.[part];
  return rowsOf(entrants, {
    ...columns,
    status: ({ status }) => status,
    player_id: ({ playerId }) => playerId,
  });
}
