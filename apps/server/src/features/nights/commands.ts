import {
  freeEmblem,
  hasEnded,
  LIMITS,
  refuse,
  type NightCommand,
  type Player,
  type Reply,
} from '@fairground/protocol';
import { DONE } from '../../rooms/command.ts';
import { addEntry, beginNextRound, end, notNow } from '../contests/state.ts';
import { dropRound, insertRepeat, matchesOf, type NightState } from './state.ts';

const NOUN = 'game night';

/** One who comes late plays from the next round on. */
export function enter(state: NightState, player: Player): Reply {
  const known = state.entries.find(({ playerId }) => playerId === player.id);
  if (known?.status === 'removed') return refuse('removed', 'You were removed from this game night.');
  if (known?.status === 'in') return DONE;
  if (hasEnded(state)) return notNow(NOUN, state, 'entries_closed');
  const present = state.entries.filter(({ status }) => status === 'in');
  if (present.length >= LIMITS.partyPlayers)
    return refuse(
      'tournament_full',
      `The game night is full, with ${LIMITS.partyPlayers} players. You can watch.`,
    );
  if (!known && state.entries.length >= LIMITS.entrants)
    return refuse('tournament_full', 'Too many have come and gone for more to enter this game night.');
  const entry = known ?? addEntry(state, player);
  entry.status = 'in';
  if (entry.emblem === null || present.some(({ emblem }) => emblem === entry.emblem))
    entry.emblem = freeEmblem(present);
  return DONE;
}

/** One who leaves keeps their points. One who is removed is in no standings. */
export function takeOut(state: NightState, caller: Player, playerId: string): Reply {
  const entry = state.entries.find((each) => each.playerId === playerId);
  if (!entry) return refuse('not_entered');
  if (entry.status === 'removed') return DONE;
  if (hasEnded(state)) return notNow(NOUN, state);
  if (playerId !== caller.id) entry.status = 'removed';
  else if (state.status === 'open') state.entries = state.entries.filter((other) => other !== entry);
  else entry.status = 'withdrawn';
  return DONE;
}

function start(state: NightState): Reply {
  if (state.status !== 'open') return notNow(NOUN, state);
  if (!state.entries.some(({ status }) => status === 'in'))
    return refuse('not_enough_players', 'The game night needs a player.');
  state.status = 'running';
  beginNextRound(state);
  return DONE;
}

function repeat(state: NightState, now: number): Reply {
  const { rounds } = state.settings;
  const isJustOver = state.status === 'finished' && now - (state.endedAt ?? 0) <= LIMITS.reopenNightMs;
  if (state.status === 'open' || (hasEnded(state) && !isJustOver)) return notNow(NOUN, state);
  // A second tap adds no second repeat.
  if (rounds[state.round]?.isRepeat) return DONE;
  if (rounds.length >= LIMITS.nightRounds)
    return refuse('invalid_request', `A game night can have up to ${LIMITS.nightRounds} rounds.`);
  insertRepeat(state);
  if (!isJustOver) return DONE;
  Object.assign(state, { status: 'running', endedAt: null, isPlaced: false } satisfies Partial<NightState>);
  beginNextRound(state);
  return DONE;
}

/** Each is for a night that has begun, and not ended. */
const WHILE_LIVE: Record<
  Exclude<NightCommand, 'start' | 'repeat' | 'cancel'>,
  (state: NightState, now: number) => void
> = {
  pause: (state) => void (state.status = 'paused'),
  resume: (state) => void (state.status = 'running'),
  next(state) {
    state.status = 'running';
    beginNextRound(state);
  },
  hurry(state) {
    for (const match of matchesOf(state, state.round)) if (!match.verdict) match.hurried = true;
  },
  skip(state) {
    if (state.betweenRounds) state.settings.rounds.splice(state.round, 1);
    else dropRound(state);
  },
  finish(state, now) {
    if (!state.betweenRounds) dropRound(state);
    state.settings.rounds.length = state.round;
    end(state, 'finished', now);
  },
};

export function command(state: NightState, name: NightCommand, now: number): Reply {
  if (name === 'start') return start(state);
  if (name === 'repeat') return repeat(state, now);
  if (name === 'cancel' && state.status === 'cancelled') return DONE;
  if (hasEnded(state) || (state.status === 'open' && name !== 'cancel')) return notNow(NOUN, state);
  if (name === 'next' && !state.betweenRounds)
    return refuse('wrong_phase', `Round ${state.round} is still being played.`);
  if (name === 'cancel') end(state, 'cancelled', now);
  else WHILE_LIVE[name](state, now);
  return DONE;
}
