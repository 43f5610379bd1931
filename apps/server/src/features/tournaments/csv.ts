import { hasEnded, type Entrant, type Tournament, type TournamentSheet } from '@fairground/protocol';
import { stringify } from 'csv-stringify/sync';

type Row = (string | number | null | undefined)[];

/** A formula, a number, a sum of money, a date or a truth value, as a spreadsheet would take it. */
const NOT_TEXT = [
  /^[\s\p{N}\p{P}\p{Sm}\p{Sc}]/u,
  /^(true|false)$/i,
  /^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s,./-]*\d[\s\d,./-]*$/i,
];

/** A leading apostrophe keeps a cell text. Where the list separator is a semicolon, one of those begins a cell too. */
function asText(text: string): string {
  const guarded = text.replace(/;(?=[\s"]*[=+@-])/g, ";'");
  return NOT_TEXT.some((pattern) => pattern.test(text)) ? `'${guarded}` : guarded;
}

type Columns<Item = Entrant> = Record<string, (item: Item) => Row[number]>;

/** A header, and then a row for each item. */
function rowsOf<Item>(items: Item[], columns: Columns<Item>): Row[] {
  return [Object.keys(columns), ...items.map((item) => Object.values(columns).map((cell) => cell(item)))];
}

const RUN_COLUMNS: Columns = {
  score: ({ seated, status, points }) => (seated && status === 'in' ? points : null),
  time_ms: ({ timeMs }) => timeMs,
};

const DUEL_COLUMNS: Columns = {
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

function standingsRows(tournament: Tournament): Row[] {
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
function matchRows({ entrants, rounds }: Tournament): Row[] {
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

const SHEETS = { standings: standingsRows, matches: matchRows };

const ROWS_PER_STEP = 200;

/** Works in steps. Excel reads a CSV file as UTF-8 only if it starts with a byte order mark. */
export function* csvOf(tournament: Tournament, sheet: TournamentSheet): Generator<void, string> {
  const rows = SHEETS[sheet](tournament);
  let csv = '';
  for (let at = 0; at < rows.length; at += ROWS_PER_STEP) {
    yield;
    csv += stringify(rows.slice(at, at + ROWS_PER_STEP), {
      bom: at === 0,
      record_delimiter: 'windows',
      quoted_match: /[;\t\r\n]/,
    });
  }
  return csv;
}
