import { hasEnded, POINTS, type Entrant } from '@fairground/protocol';
import { attendanceOf, type ScheduledPairing } from './schedule.ts';
import type { Entry } from '../contests/state.ts';
import type { TournamentState } from './state.ts';

type Lines = Map<Entry | null, Entrant>;

function countRun(line: Entrant, { matches: [match], decision }: ScheduledPairing): void {
  const { scores = [] } = match?.verdict ?? match?.progress ?? {};
  line.points = decision?.outcome === 'forfeit' ? 0 : (scores[0] ?? 0);
  line.timeMs = match?.verdict?.timeMs ?? null;
  if (decision) line.played++;
}

function countDuel(
  { format }: TournamentState,
  line: Entrant,
  seat: number,
  { sides, matches, decision }: ScheduledPairing,
): void {
  if (!decision) return;
  const hasWon = decision.winner === sides[seat];
  if (format === 'knockout' && hasWon) line.points++;
  if (format === 'knockout' && !hasWon && line.status === 'in') line.status = 'eliminated';
  if (decision.outcome === 'bye') return;
  line.played++;
  if (hasWon) line.wins++;
  else if (decision.outcome === 'draw') line.draws++;
  else line.losses++;
  if (format === 'round-robin') line.points = POINTS.win * line.wins + POINTS.draw * line.draws;
  for (const { verdict } of matches) {
    if (!verdict || verdict.forfeited.length > 0) continue;
    line.scoreFor += verdict.scores[seat] ?? 0;
    line.scoreAgainst += verdict.scores[1 - seat] ?? 0;
  }
}

/** The points that each entrant took from those who are level with them. */
function headToHead(pairings: ScheduledPairing[], lines: Lines): Map<Entrant, number> {
  const points = new Map<Entrant, number>();
  for (const { sides, decision } of pairings) {
    const [first, second] = sides.map((side) => lines.get(side));
    if (!decision || first?.status !== 'in' || second?.status !== 'in' || first.points !== second.points)
      continue;
    for (const line of [first, second]) {
      const won = line === lines.get(decision.winner) ? POINTS.win : 0;
      points.set(line, (points.get(line) ?? 0) + (decision.outcome === 'draw' ? POINTS.draw : won));
    }
  }
  return points;
}

/** Byes and walkovers alone give no rank. One whose first match is still to come keeps a place until then. */
function isRanked(state: TournamentState, { status, seated, forfeits }: Entrant): boolean {
  if (status === 'withdrawn' || status === 'removed') return false;
  return seated === true || (forfeits === 0 && !hasEnded(state));
}

/** What ranks each entrant: numbers to compare in turn, of which the higher wins. Undefined for one with no rank. */
function meritOf(
  state: TournamentState,
  pairings: ScheduledPairing[],
  lines: Lines,
): (line: Entrant) => number[] | undefined {
  const { format } = state;
  if (format === 'knockout') return ({ points, status }) => [points, Number(status === 'in')];
  if (hasEnded(state) && ![...lines.values()].some((line) => isRanked(state, line) && line.points > 0))
    return () => undefined;
  if (format === 'round-robin') {
    const amongEquals = headToHead(pairings, lines);
    return (line) => [line.points, amongEquals.get(line) ?? 0, line.scoreFor - line.scoreAgainst];
  }
  const ran = new Set(
    pairings.flatMap(({ sides, matches: [match] }) =>
      (match?.verdict ?? match?.progress)?.scores.length ? sides.map((side) => lines.get(side)) : [],
    ),
  );
  // A run that is still going has no time yet, and stands behind its equals.
  return (line) => (ran.has(line) ? [line.points, -(line.timeMs ?? Number.MAX_SAFE_INTEGER)] : undefined);
}

function compare(a: number[] | undefined, b: number[] | undefined): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return b.map((value, index) => value - (a[index] ?? 0)).find((lead) => lead !== 0) ?? 0;
}

/** The entrants, best first. Before the start they are in order of entry. */
export function standingsOf(state: TournamentState, schedule: ScheduledPairing[][]): Entrant[] {
  const attendance = attendanceOf(schedule);
  const listed = state.entries.filter(({ status, seed }) => status === 'in' || seed !== null);
  const lines: Lines = new Map(
    listed.map((entry) => {
      const { playerId, name, status, seed } = entry;
      const record = { played: 0, wins: 0, draws: 0, losses: 0, points: 0, scoreFor: 0, scoreAgainst: 0 };
      return [
        entry,
        { playerId, name, status, seed, rank: null, timeMs: null, ...record, ...attendance(entry) },
      ];
    }),
  );
  if (state.round === 0) return [...lines.values()];

  const pairings = schedule.slice(0, state.round).flat();
  for (const pairing of pairings) {
    pairing.sides.forEach((side, seat) => {
      const line = lines.get(side);
      if (line && state.format === 'score-attack') countRun(line, pairing);
      else if (line) countDuel(state, line, seat, pairing);
    });
  }
  const merit = meritOf(state, pairings, lines);
  const sorted = [...lines.values()]
    .map((line) => ({
      line,
      merit: isRanked(state, line) ? merit(line) : undefined,
    }))
    .sort((a, b) => compare(a.merit, b.merit));
  // A knockout that nobody wins leaves first place empty.
  const topRank = sorted[0]?.line.status === 'eliminated' ? 2 : 1;
  return sorted.map(({ line, merit }) => ({
    ...line,
    rank: merit ? sorted.findIndex((other) => compare(other.merit, merit) === 0) + topRank : null,
  }));
}
