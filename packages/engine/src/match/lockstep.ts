import {
  hashText,
  KEYS,
  LIMITS,
  refuse,
  TICKS_PER_FRAME,
  TICKS_PER_SECOND,
  type GameSpec,
  type JsonObject,
  type Key,
  type Reply,
  type Snapshot,
} from '@fairground/protocol';
import type { Game } from '../game.ts';
import { LocalMatch } from './local-match.ts';

/** A number that people can type, or a match's own 64 hex characters. */
export type Seed = number | string;

/** A lone bot always sees this as its name, so that renaming it changes nothing. */
export const LOCKSTEP_NAME = 'Your bot';

export interface LockstepAnswer {
  keys?: readonly Key[];
  action?: JsonObject;
}

export interface LockstepSetup {
  id: string;
  /** With their defaults. */
  options: JsonObject;
  seed: Seed;
  /** One for each bot. */
  names: readonly string[];
  /** For a real-time game. */
  seconds: number;
  /** In place of the length in the spec. */
  turns?: number;
}

/** The place on a game's ladder of opponents that a seed picks. The seeds 1, 2, 3 go up it in order. */
export function rungOf({ lockstep }: GameSpec, seed: Seed): number {
  const rungs = lockstep?.ladder?.length ?? 1;
  return typeof seed === 'number' ? (seed + rungs - 1) % rungs : parseInt(seed.slice(0, 8), 16) % rungs;
}

/** A lone bot's options for a seed. Those that were given win over the ladder's. */
export function optionsForSeed(spec: GameSpec, given: JsonObject, seed: Seed): JsonObject {
  return { ...spec.lockstep?.ladder?.[rungOf(spec, seed)], ...given };
}

/** What a lone bot gets for a match that it fails. It is never better than playing on. */
export function lostScore(game: Game, hasOpponent: boolean, turns?: number): number {
  const length = game.spec.lockstep?.length;
  if (length) return -length.lossPerTurn * (turns ?? length.turns);
  return hasOpponent && !game.realtime ? -1 : 0;
}

/**
 * A match that waits for its bots. In a real-time game all answer, and then three ticks run. In any other, one seat
 * answers at a time. So its course depends on nothing but the seed and the answers.
 */
export class Lockstep {
  readonly played: LocalMatch;
  /** How many steps have been played. */
  step = 0;
  /** The seat whose bot failed, if one did. */
  failedSeat: number | undefined;
  private readonly turns: number;

  constructor(
    private readonly game: Game,
    private readonly setup: LockstepSetup,
  ) {
    const { seed, seconds, turns, names } = setup;
    this.played = new LocalMatch(game, {
      ...setup,
      seed: typeof seed === 'number' ? hashText(`seed:${seed}`) : seed,
      timeLimitTicks: game.realtime ? seconds * TICKS_PER_SECOND : undefined,
    });
    const length = game.spec.lockstep?.length;
    this.turns = length ? (turns ?? length.turns) * names.length : LIMITS.lockstepTurns;
    this.settle();
  }

  get isOver(): boolean {
    return this.played.match.result !== undefined;
  }

  /** The seats that must answer this step. */
  get due(): number[] {
    const { match, players } = this.played;
    const seats = Array.from({ length: players }, (_, seat) => seat);
    if (this.game.realtime) return seats.filter((seat) => players === 1 || !match.isOut(seat));
    const waiting = match.toMove() ?? match.turn()?.seats ?? [this.step % players];
    return seats.filter((seat) => waiting.includes(seat)).slice(0, 1);
  }

  /** It never holds the seed, which in a challenge is secret even after the match. */
  snapshot(seat?: number): Snapshot {
    return { ...this.played.snapshot(seat), options: this.setup.options, seed: undefined };
  }

  /** A refusal changes nothing. Once every due seat has answered, call `advance`. */
  answer(seat: number, { keys, action }: LockstepAnswer): Reply {
    const { played } = this;
    if (!this.game.realtime && !action)
      return refuse('invalid_action', 'It is its turn, so it must answer with an action.');
    const acted = action && played.apply({ type: 'action', seat, action });
    if (acted && !acted.ok) return acted;
    const held = keys && KEYS.filter((key) => keys.includes(key));
    if (held && this.game.realtime && played.running && held.join() !== played.match.keysOf(seat).join())
      played.apply({ type: 'keys', seat, keys: held });
    return { ok: true };
  }

  advance(): void {
    this.played.step(this.game.realtime ? TICKS_PER_FRAME : 0);
    this.step++;
    this.settle();
  }

  /** This seat's bot has failed, and loses the match. */
  forfeit(seat: number): void {
    this.failedSeat = seat;
    this.played.apply({ type: 'leave', seat });
    this.played.end('left');
  }

  /** Null for a draw, and for a bot that plays alone. */
  get winner(): number | null {
    const { match, players } = this.played;
    return this.failedSeat !== undefined && players === 2
      ? 1 - this.failedSeat
      : (match.result?.winner ?? null);
  }

  /**
   * A finished match's worth to a seat. Without an opponent, and in real time, it is the game's score. With one, it is the
   * lead in a game of a set length, and otherwise 1 for a win, 0 for a draw and -1 for a loss.
   */
  score(seat: number): number {
    const { match, players } = this.played;
    const hasOpponent = players > 1 || match.seating.house !== undefined;
    if (seat === this.failedSeat)
      return lostScore(this.game, hasOpponent, players > 1 ? undefined : this.setup.turns);
    const scores = match.result?.scores ?? [];
    const own = scores[seat] ?? 0;
    if (!hasOpponent || this.game.realtime) return own;
    if (this.game.spec.lockstep?.length) return own - (scores[1 - seat] ?? 0);
    return this.winner === null ? 0 : this.winner === seat ? 1 : -1;
  }

  private settle(): void {
    const isSpent = !this.game.realtime && (this.step >= this.turns || this.due.length === 0);
    this.played.end(isSpent ? 'limit' : undefined);
  }
}
