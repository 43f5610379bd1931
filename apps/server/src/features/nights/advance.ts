import { LIMITS } from '@fairground/protocol';
import { addMatch, beginNextRound, end, takeBreak, type Entry } from '../contests/state.ts';
import type { CheckGame } from './create.ts';
import { isDone, resultsOf, talliesOf } from './points.ts';
import { dropRound, insertRepeat, matchesOf, type NightState, type PlannedRound } from './state.ts';

/** As few groups as will hold them, in order, with sizes that differ by at most one. */
function split(entries: Entry[], capacity: number): Entry[][] {
  const count = Math.ceil(entries.length / capacity);
  const edge = (group: number): number => Math.ceil((group * entries.length) / count);
  return Array.from({ length: count }, (_, group) => entries.slice(edge(group), edge(group + 1)));
}

/**
 * Gives the current round its matches. A party mode has one, in which those who have waited most come first. Any other
 * round puts players with those who are next to them in the standings, and those who are away together at the end.
 */
function drawRound(state: NightState, { party, capacity, minPlayers }: PlannedRound): void {
  const tally = talliesOf(state);
  const by =
    (key: 'points' | 'waits') =>
    (a: Entry, b: Entry): number =>
      Number(tally(a).absent) - Number(tally(b).absent) || tally(b)[key] - tally(a)[key];
  const entries = state.entries
    .filter(({ status }) => status === 'in')
    .sort(by('points'))
    .sort(by('waits'));
  if (entries.length < minPlayers) return;
  (party ? [entries] : split(entries, capacity)).forEach((group, slot) => {
    const positions = group.map(({ position }) => position);
    const match = addMatch(state, { round: state.round, slot, attempt: 0, positions });
    if (group.length >= minPlayers) return;
    const waited = group.flatMap((entry) => (tally(entry).absent ? [] : entry.position));
    match.verdict = { scores: [], winner: null, forfeited: [], waited };
  });
}

/** If nobody came to a round, the network may be down, so the night waits for its host and then plays that round again. */
function pauseIfDeserted(state: NightState): void {
  const mayWait = !state.organiserRestriction && state.settings.rounds.length < LIMITS.nightRounds;
  const rooms = matchesOf(state, state.round).filter(({ matchId }) => matchId !== null);
  if (!mayWait || resultsOf(rooms).length > 0 || rooms.some(({ hurried }) => hurried)) return;
  dropRound(state);
  insertRepeat(state);
  state.status = 'paused';
}

export function advance(state: NightState, now: number, checkGame: CheckGame): void {
  const { settings } = state;
  while (state.round > 0) {
    const planned = settings.rounds[state.round - 1];
    if (!planned) {
      state.round = settings.rounds.length;
      return end(state, 'finished', now);
    }
    if (!state.betweenRounds) {
      const isNew = matchesOf(state, state.round).length === 0;
      if (isNew && !planned.skipped && checkGame(planned.game).ok) drawRound(state, planned);
      const matches = matchesOf(state, state.round);
      if (matches.length === 0) planned.skipped = true;
      if (planned.skipped) {
        beginNextRound(state);
        continue;
      }
      if (!isDone(matches)) return;
      pauseIfDeserted(state);
    }
    if (takeBreak(state, settings, now)) return;
    beginNextRound(state);
  }
}
