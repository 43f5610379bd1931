import {
  hasEnded,
  LIMITS,
  refuse,
  type Player,
  type Reply,
  type TournamentCommand,
} from '@fairground/protocol';
import { randomInt } from 'node:crypto';
import { addEntry, beginNextRound, end, notNow, type Entry } from '../contests/state.ts';
import { attendanceOf, scheduleOf } from './schedule.ts';
import type { TournamentState } from './state.ts';

const DONE = { ok: true } as const;
const NOUN = 'tournament';

export function enter(state: TournamentState, player: Player): Reply {
  const { entries } = state;
  const entry = entries.find(({ playerId }) => playerId === player.id);
  if (entry?.status === 'removed') return refuse('removed', 'You were removed from this tournament.');
  if (entry?.status === 'withdrawn') return refuse('entries_closed', 'You withdrew from this tournament.');
  if (entry) {
    if (!hasEnded(state)) entry.forgiven = attendanceOf(scheduleOf(state))(entry).forfeits;
    return DONE;
  }
  if (player.bot !== (state.players === 'bots'))
    return refuse(
      'wrong_players',
      `This tournament is for ${state.players}, and you are ${player.bot ? 'a bot' : 'a person'}.`,
    );
  if (state.status !== 'open') return notNow(NOUN, state, 'entries_closed');
  const places = state.format === 'round-robin' ? LIMITS.roundRobinEntrants : LIMITS.entrants;
  if (entries.filter(({ status }) => status === 'in').length >= places)
    return refuse('tournament_full', `The tournament is full, with ${places} entrants.`);
  if (entries.length >= LIMITS.tournamentEntries)
    return refuse('tournament_full', 'Too many have been removed from this tournament for more to enter.');
  addEntry(state, player);
  return DONE;
}

function hasMoreToPlay(state: TournamentState, entry: Entry): boolean {
  return scheduleOf(state).some((pairings) =>
    pairings.some(({ sides, decision }) => !decision && sides.includes(entry)),
  );
}

/** One who has played all their matches keeps their place. */
export function takeOut(state: TournamentState, caller: Player, playerId: string): Reply {
  const isOwn = playerId === caller.id;
  const entry = state.entries.find((each) => each.playerId === playerId);
  if (!entry) return refuse('not_entered');
  if (entry.status !== 'in') return DONE;
  if (hasEnded(state)) return notNow(NOUN, state);
  if (isOwn && state.status !== 'open' && !hasMoreToPlay(state, entry)) return DONE;
  if (isOwn && state.status === 'open') state.entries = state.entries.filter((other) => other !== entry);
  else entry.status = isOwn ? 'withdrawn' : 'removed';
  return DONE;
}

function start(state: TournamentState): Reply {
  if (state.status !== 'open') return notNow(NOUN, state);
  const undrawn = state.entries.filter(({ status }) => status === 'in');
  const needed = state.format === 'score-attack' ? 1 : 2;
  if (undrawn.length < needed)
    return refuse(
      'not_enough_players',
      `The tournament needs ${needed === 1 ? 'an entrant' : 'two entrants'}.`,
    );
  for (let seed = 1; undrawn.length > 0; seed++)
    for (const entry of undrawn.splice(randomInt(undrawn.length), 1)) entry.seed = seed;
  state.status = 'running';
  beginNextRound(state);
  return DONE;
}

function setPaused(state: TournamentState, paused: boolean): Reply {
  if (state.status === 'open' || hasEnded(state)) return notNow(NOUN, state);
  state.status = paused ? 'paused' : 'running';
  return DONE;
}

const COMMANDS: Record<TournamentCommand, (state: TournamentState, now: number) => Reply> = {
  start,
  pause: (state) => setPaused(state, true),
  resume: (state) => setPaused(state, false),
  next(state) {
    if (state.status !== 'running') return notNow(NOUN, state);
    if (!state.betweenRounds) return refuse('wrong_phase', `Round ${state.round} is still being played.`);
    beginNextRound(state);
    return DONE;
  },
  hurry(state) {
    if (state.status !== 'running') return notNow(NOUN, state);
    for (const match of state.matches) if (match.roomId !== null && !match.verdict) match.hurried = true;
    return DONE;
  },
  cancel(state, now) {
    if (state.status === 'finished') return notNow(NOUN, state);
    if (state.status !== 'cancelled') end(state, 'cancelled', now);
    return DONE;
  },
};

export function command(state: TournamentState, name: TournamentCommand, now: number): Reply {
  return COMMANDS[name](state, now);
}
