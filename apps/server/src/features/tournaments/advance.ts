import { addMatch, beginNextRound, end, takeBreak } from '../contests/state.ts';
import { scheduleOf, type ScheduledPairing } from './schedule.ts';
import type { TournamentState } from './state.ts';

/** Gives an undecided pairing its next match, which one who is out of the tournament forfeits at once. */
function arrange(state: TournamentState, { round, slot, sides, matches }: ScheduledPairing): void {
  const last = matches.at(-1);
  const match =
    last && !last.verdict ? last : addMatch(state, { round, slot, attempt: matches.length, positions: null });
  const forfeited = sides.flatMap((side, seat) => (side?.status === 'in' ? [] : seat));
  const { scores = [], present = [] } = match.progress ?? {};
  if (forfeited.length > 0) match.verdict = { scores, winner: null, forfeited, came: present };
}

function needsPlaying({ sides }: ScheduledPairing): boolean {
  return sides.every((side) => side?.status === 'in');
}

export function advance(state: TournamentState, now: number): void {
  while (state.round > 0) {
    let schedule = scheduleOf(state);
    const undecided = schedule[state.round - 1]?.filter(({ decision }) => !decision) ?? [];
    for (const pairing of undecided) arrange(state, pairing);
    // Only a forfeit decides anything here.
    if (!undecided.every(needsPlaying)) schedule = scheduleOf(state);
    const [current = [], next] = schedule.slice(state.round - 1);
    if (current.some(({ decision }) => !decision)) return;
    if (!next) return end(state, 'finished', now);

    // Nobody waits for a round of nothing but byes and walkovers.
    if (next.some(needsPlaying) && takeBreak(state, state.settings, now)) return;
    beginNextRound(state);
  }
}
