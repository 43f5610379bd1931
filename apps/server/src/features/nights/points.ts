import type { ContestMatch, Entry } from '../contests/state.ts';
import { matchesOf, type NightState } from './state.ts';

/** An entrant's part in one round. */
export interface Result {
  position: number;
  /** Both are null for one who came, and got no seat. */
  score: number | null;
  place: number | null;
  points: number;
}

/** An entrant's night so far. */
export interface Tally {
  points: number;
  /** The rounds in which there was no seat for them. */
  waits: number;
  /** Did not come to their last round. */
  absent: boolean;
}

/**
 * Everybody who played in a round is ranked by score, whichever of its matches they were in. Those who made no move
 * come after the rest, since a move can cost points. Best first.
 */
export function resultsOf(matches: readonly ContestMatch[]): Result[] {
  const played = matches.flatMap(({ verdict, progress }) => {
    const { positions = [], scores = [], idle = [] } = verdict ?? progress ?? {};
    const timeMs = verdict?.timeMs ?? Infinity;
    return positions.flatMap((position, seat) =>
      position === null
        ? []
        : { position, score: scores[seat] ?? 0, timeMs, isIdle: idle.includes(position) },
    );
  });
  const results = played.map(({ position, score, timeMs, isIdle }) => {
    const ahead = played.filter((other) =>
      other.isIdle !== isIdle
        ? isIdle
        : other.score > score || (other.score === score && other.timeMs < timeMs),
    );
    return { position, score, place: ahead.length + 1, points: played.length - ahead.length };
  });
  const waited = matches.flatMap(({ verdict }) => verdict?.waited ?? []);
  return [
    ...results.sort((a, b) => a.place - b.place || a.position - b.position),
    ...waited.map((position) => ({
      position,
      score: null,
      place: null,
      points: Math.ceil(played.length / 2),
    })),
  ];
}

export function isDone(matches: readonly ContestMatch[]): boolean {
  return matches.length > 0 && matches.every(({ verdict }) => verdict);
}

/** Adds up the rounds that are over. */
export function talliesOf(state: NightState): (entry: Entry) => Tally {
  const tallies = new Map<number, Tally>();
  state.settings.rounds.forEach(({ skipped }, index) => {
    const matches = matchesOf(state, index + 1);
    if (skipped || !isDone(matches)) return;
    const results = new Map(resultsOf(matches).map((result) => [result.position, result]));
    for (const position of matches.flatMap(({ positions }) => positions ?? [])) {
      const { points = 0, waits = 0 } = tallies.get(position) ?? {};
      const result = results.get(position);
      tallies.set(position, {
        points: points + (result?.points ?? 0),
        waits: waits + Number(result?.score === null),
        absent: !result,
      });
    }
  });
  return ({ position }) => tallies.get(position) ?? { points: 0, waits: 0, absent: false };
}
