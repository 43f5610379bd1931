import { hasEnded } from '@fairground/protocol';
import { scheduleOf, type Tie } from './schedule.ts';
import type { Bout, State } from './state.ts';

/** Gives an undecided pairing its next match, which one who is out of the tournament forfeits at once. */
function arrange(state: State, { round, slot, sides, bouts }: Tie): void {
  let bout: Bout | undefined = bouts.at(-1);
  if (!bout || bout.verdict) {
    bout = {
      round,
      slot,
      attempt: bouts.length,
      roomId: null,
      matchId: null,
      hasRoom: false,
      hasReplay: false,
      hurried: false,
      progress: null,
      verdict: null,
    };
    state.bouts.push(bout);
  }
  const forfeited = sides.flatMap((side, seat) => (side?.status === 'in' ? [] : seat));
  const { scores = [], present = [] } = bout.progress ?? {};
  if (forfeited.length > 0) bout.verdict = { scores, winner: null, forfeited, came: present };
}

function needsPlaying({ sides }: Tie): boolean {
  return sides.every((side) => side?.status === 'in');
}

export function beginNextRound(state: State): void {
  state.round++;
  state.betweenRounds = false;
  state.nextRoundAt = null;
}

export function end(state: State, status: 'finished' | 'cancelled', now: number): void {
  state.status = status;
  state.endedAt = now;
  state.betweenRounds = false;
  state.nextRoundAt = null;
}

/** Does all that follows from a tournament's results and its players. Doing it again changes nothing. */
export function advance(state: State, now: number): void {
  if (hasEnded(state)) return;
  for (const entry of state.entries) if (entry.gone && entry.status === 'in') entry.status = 'removed';
  // Without its organiser, a tournament that has begun plays itself out.
  if (state.organiserStanding && state.status === 'open') return end(state, 'cancelled', now);
  if (state.organiserStanding) state.status = 'running';
  while (state.round > 0) {
    for (const tie of scheduleOf(state)[state.round - 1] ?? []) if (!tie.decision) arrange(state, tie);
    const [current = [], next] = scheduleOf(state).slice(state.round - 1);
    if (current.some(({ decision }) => !decision)) return;
    if (!next) return end(state, 'finished', now);

    // Nobody waits for a round of nothing but byes and walkovers.
    if (next.some(needsPlaying)) {
      const { advance: how, breakSeconds } = state.settings;
      const isTimed = (how === 'auto' || state.organiserStanding !== null) && state.status === 'running';
      state.betweenRounds = true;
      state.nextRoundAt = isTimed ? (state.nextRoundAt ?? now + 1000 * breakSeconds) : null;
      // The scheduler times the break, on a clock that the date cannot move.
      if (!isTimed || breakSeconds > 0) return;
    }
    beginNextRound(state);
  }
}
