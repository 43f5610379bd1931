import { hasEnded, type Entrant, type Tournament } from '@fairground/protocol';
import { asText, rowsOf, type Cell, type Columns } from '../../common/csv.ts';

const RUN_COLUMNS: Columns<Entrant> = {
  score: ({ seated, status, points }) => (seated && status === 'in' ? points : null),
  time_ms: ({ timeMs }) => timeMs,
};

const DUEL_COLUMNS: Columns<Entrant> = {
  points: ({ points }) => points,
  played: ({ played }) => played,
  wins: ({ wins }) => wins,
  draws: ({ draws }) => draws,
  losses: ({ losses }) => losses,
  forfeits: ({ forfeits }) => forfeits,
  score_for: ({ scoreFor }) => scoreFor,
  score_against: ({ scoreAgainst }) => scoreAgainst,
};

/** For one who never took a seat, it says whether they missed a match or never had one. */
function statusOf({ status, seated, forfeits }: Entrant, tournament: Tournament): string {
  if (seated || status === 'withdrawn' || status === 'removed') return status;
  if (forfeits > 0) return 'no-show';
  return hasEnded(tournament) ? 'unplayed' : status;
}

function standingsRows(tournament: Tournament): Cell[][] {
  const { format, entrants } = tournament;
  return rowsOf(entrants, {
    rank: ({ rank }) => rank,
    name: ({ name }) => asText(name),
    ...(format === 'score-attack' ? RUN_COLUMNS : DUEL_COLUMNS),
    status: (entrant) => statusOf(entrant, tournament),
    player_id: ({ playerId }) => playerId,
  });
}

/** A row for each match, so a knockout's pairing that needed deciders has several. */
function matchRows({ entrants, rounds }: Tournament): Cell[][] {
  const names = new Map<string | null | undefined, string>(
    entrants.map(({ playerId, name }) => [playerId, asText(name)]),
  );
  const matches = rounds.flatMap(({ number: round, pairings }) =>
    pairings.flatMap(({ players, status, drawn, matchId, scores, outcome, winner }) => [
      ...drawn.map(({ matchId, scores }) => ({
        round,
        players,
        matchId,
        scores,
        outcome: 'draw',
        winner: null,
      })),
      { round, players, matchId, scores, outcome: outcome ?? status, winner },
    ]),
  );
  return rowsOf(matches, {
    round: ({ round }) => round,
    name_1: ({ players }) => names.get(players[0]),
    name_2: ({ players }) => names.get(players[1]),
    score_1: ({ scores }) => scores[0],
    score_2: ({ scores }) => scores[1],
    outcome: ({ outcome }) => outcome,
    winner: ({ winner }) => names.get(winner),
    player_id_1: ({ players }) => players[0],
    player_id_2: ({ players }) => players[1],
    match_id: ({ matchId }) => matchId,
  });
}

export const SHEETS = { standings: standingsRows, matches: matchRows };
