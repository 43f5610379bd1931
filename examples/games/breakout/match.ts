// The course of a match: its levels, its lives and its end.
import {
  createEvents,
  createStream,
  emitEvent,
  expireEvents,
  highestWins,
  type HeldKeys,
  type Scoreboard,
} from 'fairground/game';
import { moveBalls, serve } from './balls.ts';
import { bricksOf, isCleared } from './bricks.ts';
import { dropHelpIfDue, hidePowers } from './capsules.ts';
import { CLEARED_TICKS, HEIGHT, INTRO_TICKS, WIDTH } from './constants.ts';
import { LEVELS } from './levels.ts';
import { createPaddle, movePaddle } from './paddles.ts';
import { moveCapsules, moveShots, shootIfArmed } from './powers.ts';
import type { Player, State } from './state.ts';

const START_LIVES = 3;
const CLEAR_POINTS_PER_LIFE = 100;
const CENTRE = { x: WIDTH / 2, y: HEIGHT / 2 };

function noPowers(): Player['powers'] {
  return { wide: 0, slow: 0, laser: 0 };
}

export function createMatch(layoutSeed: string, players: number): State {
  const state: State = {
    tick: 0,
    nextId: players,
    layoutSeed,
    nudges: createStream(layoutSeed, 'nudges'),
    level: 1,
    status: 'intro',
    statusTick: 0,
    bricks: '',
    damageTick: 0,
    powerCells: [],
    players: Array.from({ length: players }, (_, seat) => ({
      paddle: createPaddle(seat, players),
      balls: [],
      score: 0,
      lives: START_LIVES,
      hasForfeited: false,
      powers: noPowers(),
      returns: 0,
      nextShotTick: 0,
    })),
    capsules: [],
    shots: [],
    events: createEvents(),
  };
  startLevel(state, 1);
  return state;
}

function setStatus(state: State, status: State['status']): void {
  state.status = status;
  state.statusTick = state.tick;
}

export function startLevel(state: State, level: number): void {
  state.level = level;
  state.bricks = bricksOf(LEVELS[level - 1].layout);
  state.damageTick = state.tick;
  hidePowers(state);
  setStatus(state, 'intro');
  for (const player of state.players) if (player.lives > 0) serve(state, player);
  emitEvent(state.events, state.tick, 'level', CENTRE, { value: level });
}

function finishLevel(state: State): void {
  setStatus(state, 'cleared');
  state.capsules = [];
  state.shots = [];
  for (const player of state.players) {
    player.balls = [];
    player.powers = noPowers();
    if (player.lives === 0) continue;
    const bonus = player.lives * CLEAR_POINTS_PER_LIFE;
    player.score += bonus;
    emitEvent(state.events, state.tick, 'clear', player.paddle, { seat: player.paddle.seat, value: bonus });
  }
}

function loseLife(state: State, player: Player): void {
  player.lives--;
  player.powers = noPowers();
  emitEvent(state.events, state.tick, 'miss', player.paddle, { seat: player.paddle.seat });
  if (player.lives > 0) serve(state, player);
}

export function advance(state: State, keys: HeldKeys): void {
  state.tick++;
  expireEvents(state.events, state.tick);

  const { length } = state.players;
  for (let turn = 0; turn < length; turn++) {
    // The seats take turns to go first, so that neither always gets a brick which both reach in one tick.
    const seat = (state.tick + turn) % length;
    const player = state.players[seat];
    if (player.lives === 0) continue;
    movePaddle(player, keys[seat], state.tick);
    if (state.status === 'cleared') continue;
    const isFiring = keys[seat].includes('fire');
    moveBalls(state, player, isFiring);
    if (isFiring) shootIfArmed(state, player);
    if (player.balls.length === 0) loseLife(state, player);
  }

  const elapsed = state.tick - state.statusTick;
  if (state.status === 'playing') {
    if (state.shots.length > 0) moveShots(state);
    if (state.capsules.length > 0) moveCapsules(state);
    if (state.damageTick === state.tick && isCleared(state)) finishLevel(state);
    else dropHelpIfDue(state);
  } else if (state.status === 'intro') {
    if (elapsed >= INTRO_TICKS) setStatus(state, 'playing');
  } else if (elapsed >= CLEARED_TICKS && state.level < LEVELS.length) {
    startLevel(state, state.level + 1);
  }
}

export function removePlayer(state: State, seat: number): void {
  const player = state.players[seat];
  // Somebody who has played all their lives, or whose rival went first, may go without losing by it.
  player.hasForfeited = player.lives > 0 && !state.players.some((other) => other.hasForfeited);
  player.lives = 0;
  player.balls = [];
  player.powers = noPowers();
}

/** A duel ends once the last player with lives is ahead. If the other walked out, they may play on alone. */
function isBeaten(player: Player, rival: Player): boolean {
  return player.lives === 0 && !player.hasForfeited && rival.score > player.score;
}

export function isFinished({ players, level, status, statusTick, tick }: State): boolean {
  if (status === 'cleared' && level === LEVELS.length) return tick - statusTick >= CLEARED_TICKS;
  const [first, second] = players;
  if (second === undefined) return first.lives === 0;
  return first.lives + second.lives === 0 || isBeaten(first, second) || isBeaten(second, first);
}

export function scoreboard({ players }: State): Scoreboard {
  const scores = players.map((player) => player.score);
  if (!players.some((player) => player.hasForfeited)) return highestWins(scores);
  const stayer = players.findIndex((player) => !player.hasForfeited);
  return { scores, winner: stayer < 0 ? null : stayer };
}
