import {
  hasEnded,
  LIMITS,
  refuse,
  type Player,
  type Refusal,
  type Reply,
  type TournamentCommand,
} from '@fairground/protocol';
import { randomInt } from 'node:crypto';
import { beginNextRound, end } from './advance.ts';
import { attendanceOf, scheduleOf } from './schedule.ts';
import type { Entry, TournamentState } from './state.ts';

const DONE = { ok: true } as const;

const STATUS_WORDS = {
  open: 'has not started',
  running: 'is under way',
  paused: 'is paused',
  finished: 'is over',
  cancelled: 'was cancelled',
};

function notNow(
  { status }: TournamentState,
  code: 'wrong_phase' | 'entries_closed' = 'wrong_phase',
): Refusal {
  return refuse(code, `The tournament ${STATUS_WORDS[status]}.`);
}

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
  if (state.status !== 'open') return notNow(state, 'entries_closed');
  const places = state.format === 'round-robin' ? LIMITS.roundRobinEntrants : LIMITS.entrants;
  if (entries.filter(({ status }) => status === 'in').length >= places)
    return refuse('tournament_full', `The tournament is full, with ${places} entrants.`);
  if (entries.length >= LIMITS.tournamentEntries)
    return refuse('tournament_full', 'Too many have been removed from this tournament for more to enter.');
  const position = (entries.at(-1)?.position ?? 0) + 1;
  entries.push({
    playerId: player.id,
    name: player.name,
    gone: false,
    position,
    status: 'in',
    seed: null,
    forgiven: 0,
  });
  return DONE;
}

function hasMoreToPlay(state: TournamentState, entry: Entry): boolean {
  return scheduleOf(state).some((pairings) =>
    pairings.some(({ sides, decision }) => !decision && sides.includes(entry)),
  );
}

/** An entrant withdraws, or the organiser removes one. One who has played all their matches keeps their place. */
export function takeOut(state: TournamentState, caller: Player, playerId: string): Reply {
  const isOwn = playerId === caller.id;
  if (!isOwn && caller.id !== state.organiser.id) return refuse('not_organiser');
  const entry = state.entries.find((each) => each.playerId === playerId);
  if (!entry) return refuse('not_entered');
  if (entry.status !== 'in') return DONE;
  if (hasEnded(state)) return notNow(state);
  if (isOwn && state.status !== 'open' && !hasMoreToPlay(state, entry)) return DONE;
  if (isOwn && state.status === 'open') state.entries = state.entries.filter((other) => other !== entry);
  else entry.status = isOwn ? 'withdrawn' : 'removed';
  return DONE;
}

function start(state: TournamentState): Reply {
  if (state.status !== 'open') return notNow(state);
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
  if (state.status === 'open' || hasEnded(state)) return notNow(state);
  state.status = paused ? 'paused' : 'running';
  return DONE;
}

const COMMANDS: Record<TournamentCommand, (state: TournamentState, now: number) => Reply> = {
  start,
  pause: (state) => setPaused(state, true),
  resume: (state) => setPaused(state, false),
  next(state) {
    if (state.status !== 'running') return notNow(state);
    if (!state.betweenRounds) return refuse('wrong_phase', `Round ${state.round} is still being played.`);
    beginNextRound(state);
    return DONE;
  },
  hurry(state) {
    if (state.status !== 'running') return notNow(state);
    for (const match of state.matches) if (match.roomId !== null && !match.verdict) match.hurried = true;
    return DONE;
  },
  cancel(state, now) {
    if (state.status === 'finished') return notNow(state);
    if (state.status !== 'cancelled') end(state, 'cancelled', now);
    return DONE;
  },
};

export function command(state: TournamentState, caller: Player, name: TournamentCommand, now: number): Reply {
  return caller.id === state.organiser.id ? COMMANDS[name](state, now) : refuse('not_organiser');
}

/** Does nothing if that break has been cut short or paused in the meantime. */
export function endBreak(
  state: TournamentState,
  { round, nextRoundAt }: Pick<TournamentState, 'round' | 'nextRoundAt'>,
): Reply {
  if (state.round === round && state.nextRoundAt === nextRoundAt) beginNextRound(state);
  return DONE;
}
