import { hasEnded } from '@fairground/protocol';
import { scheduleOf, type ScheduledPairing } from './schedule.ts';
import type { PairingMatch, TournamentState } from './state.ts';

/** Gives an undecided pairing its next match, which one who is out of the tournament forfeits at once. */
function arrange(state: TournamentState, { round, slot, sides, matches }: ScheduledPairing): void {
  let match: PairingMatch | undefined = matches.at(-1);
  if (!match || match.verdict) {
    match = {
      round,
      slot,
      attempt: matches.length,
      roomId: null,
      matchId: null,
      hasRoom: false,
      hasReplay: false,
      hurried: false,
      progress: null,
      verdict: null,
    };
    state.matches.push(match);
  }
  const forfeited = sides.flatMap((side, seat) => (side?.status === 'in' ? [] : seat));
  const { scores = [], present = [] } = match.progress ?? {};
  if (forfeited.length > 0) match.verdict = { scores, winner: null, forfeited, came: present };
}

function needsPlaying({ sides }: ScheduledPairing): boolean {
  return sides.every((side) => side?.status === 'in');
}

export function beginNextRound(state: TournamentState): void {
  state.round++;
  state.betweenRounds = false;
  state.nextRoundAt = null;
}

export function end(state: TournamentState, status: 'finished' | 'cancelled', now: number): void {
  state.status = status;
  state.endedAt = now;
  state.betweenRounds = false;
  state.nextRoundAt = null;
}

/** Does all that follows from a tournament's results and its players. Doing it again changes nothing. */
export function advance(state: TournamentState, now: number): void {
  if (hasEnded(state)) return;
  for (const entry of state.entries) if (entry.gone && entry.status === 'in') entry.status = 'removed';
  // Without its organiser, a tournament that has begun plays itself out.
  if (state.organiserRestriction && state.status === 'open') return end(state, 'cancelled', now);
  if (state.organiserRestriction) state.status = 'running';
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
    if (next.some(needsPlaying)) {
      const { advance: how, breakSeconds } = state.settings;
      const isTimed = (how === 'auto' || state.organiserRestriction !== null) && state.status === 'running';
      state.betweenRounds = true;
      state.nextRoundAt = isTimed ? (state.nextRoundAt ?? now + 1000 * breakSeconds) : null;
      // The scheduler times the break, on a clock that the date cannot move.
      if (!isTimed || breakSeconds > 0) return;
    }
    beginNextRound(state);
  }
}
