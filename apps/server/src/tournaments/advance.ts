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
  if (forfeited.length > 0) bout.verdict = { scores: bout.progress?.scores ?? [], winner: null, forfeited };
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

/** Does all that follows from a tournament's results, its entrants and the time. Doing it again changes nothing. */
export function advance(state: State, now: number): void {
  if (hasEnded(state)) return;
  for (const entry of state.entries) if (entry.gone && entry.status === 'in') entry.status = 'removed';
  while (state.round > 0) {
    for (const tie of scheduleOf(state)[state.round - 1] ?? []) if (!tie.decision) arrange(state, tie);
    const [current = [], next] = scheduleOf(state).slice(state.round - 1);
    if (current.some(({ decision }) => !decision)) return;
    if (!next) return end(state, 'finished', now);

    // Nobody waits for a round of nothing but byes and walkovers.
    if (next.some(needsPlaying)) {
      const { advance: how, breakSeconds } = state.settings;
      const isTimed = how === 'auto' && state.status === 'running';
      state.betweenRounds = true;
      state.nextRoundAt = isTimed ? (state.nextRoundAt ?? now + 1000 * breakSeconds) : null;
      if (state.nextRoundAt === null || now < state.nextRoundAt) return;
    }
    beginNextRound(state);
  }
}
