import {
  hashText,
  KEYS,
  LIMITS,
  matchHeaderSchema,
  MAX_TICKS,
  refuse,
  type EndReason,
  type JsonObject,
  type Key,
  type LogEntry,
  type MatchHeader,
  type MatchResult,
  type Reply,
} from '@fairground/protocol';
import { z } from 'zod';
import { canonicalJson } from './canonical.ts';
import type { Game, Simulation } from './game.ts';
import { createStream } from './rng.ts';
import type { Outcome, Ranking, RatedDuel, Seating } from './rules.ts';

/** Enough of the running hash to show where a log was changed. The whole of the last one is the proof. */
const ENTRY_HASH_LENGTH = 8;

const PLAYED_OUT: EndReason[] = ['finished', 'left', 'limit'];

type Unstamped<Entry> = Entry extends unknown ? Omit<Entry, 'tick' | 'hash' | 'shown'> : never;

/** Something that happens to a match. Once accepted, it is a log entry. */
export type MatchEvent = Unstamped<LogEntry>;

const progressSchema = z.object({
  tick: z.int(),
  /** 0 until the match starts. */
  players: z.int(),
  entries: z.int(),
  /** The players' actions. The house's are not counted. */
  actions: z.int(),
  keys: z.array(z.array(z.enum(KEYS))),
  left: z.array(z.int()),
  logHash: z.string(),
});

export const checkpointSchema = z.object({ progress: progressSchema, state: z.unknown() });
export type Checkpoint = z.infer<typeof checkpointSchema>;

export function createHeader(
  game: Game,
  parts: { id: string; options: JsonObject; seed: string; layoutSeed: string; timeLimitTicks?: number },
): MatchHeader {
  const { id, options, seed, layoutSeed, timeLimitTicks } = parts;
  return {
    id,
    game: game.id,
    rulesVersion: game.version,
    options,
    tuning: game.tuning,
    layoutSeed,
    ...(timeLimitTicks !== undefined && { timeLimitTicks }),
    seedHash: hashText(seed),
  };
}

/** A seed and a log of events, and the state that they lead to. Live play, recovery and verification all run this. */
export class Match {
  readonly seating: Seating;
  result: MatchResult | undefined;
  private readonly progress: z.infer<typeof progressSchema>;
  private simulation: Simulation;

  constructor(
    readonly game: Game,
    readonly header: MatchHeader,
    readonly seed: string,
    checkpoint?: Checkpoint,
  ) {
    this.seating = game.seating(header.options);
    const logHash = hashText(canonicalJson(matchHeaderSchema.parse(header)));
    this.progress = checkpoint?.progress ?? {
      tick: 0,
      players: 0,
      entries: 0,
      actions: 0,
      keys: [],
      left: [],
      logHash,
    };
    // A lobby shows the match as it would be with every seat taken.
    this.simulation = this.simulate(this.progress.players || this.seating.capacity, checkpoint?.state);
  }

  get tick(): number {
    return this.progress.tick;
  }

  get entries(): number {
    return this.progress.entries;
  }

  get started(): boolean {
    return this.progress.players > 0;
  }

  get logHash(): string {
    return this.progress.logHash;
  }

  /** Applies an event and gives its log entry. A refusal changes nothing. */
  apply(event: MatchEvent): Reply<{ entry: LogEntry }> {
    if (this.result) return refuse('match_over', this.game.overMessage);
    const outcome = this.perform(event);
    if (!outcome.ok) return outcome;
    const { progress } = this;
    const stamped = { ...event, ...(outcome.shown && { shown: outcome.shown }), tick: progress.tick };
    progress.logHash = hashText(progress.logHash + canonicalJson(stamped));
    progress.entries++;
    return { ok: true, entry: { ...stamped, hash: progress.logHash.slice(0, ENTRY_HASH_LENGTH) } };
  }

  /** Runs one tick, unless the match cannot go on. */
  step(): boolean {
    if (!this.game.realtime || !this.started || this.result || this.dueEnd()) return false;
    this.simulation.tick(this.progress.keys);
    this.progress.tick++;
    return true;
  }

  /** Runs up to a tick, and says whether it got there. */
  stepTo(tick: number): boolean {
    while (this.tick < tick && this.step());
    return this.tick === tick;
  }

  /** Runs an entry of a log again, and gives the entry that this run makes of it. */
  replay(entry: LogEntry): Reply<{ entry: LogEntry }> {
    if (!this.stepTo(entry.tick))
      return refuse('wrong_phase', `The match cannot go from tick ${this.tick} to that one.`);
    return this.apply(eventOf(entry));
  }

  /** Why the match has to end now, if it does. */
  dueEnd(): EndReason | undefined {
    const { players, left, actions, entries, tick } = this.progress;
    if (players === 0 || this.result) return undefined;
    if (this.simulation.isFinished()) return 'finished';
    if (players - left.length < this.seating.minPlayers) return 'left';
    if (tick >= (this.header.timeLimitTicks ?? Infinity)) return 'time';
    const full = actions >= LIMITS.matchActions || entries >= LIMITS.matchEntries || tick >= MAX_TICKS;
    return full ? 'limit' : undefined;
  }

  /** The house's move, if one is due. Each has a stream of its own, so a restart cannot change it. */
  houseEvent(): MatchEvent | undefined {
    const action = this.simulation.houseAction(createStream(this.seed, `house:${this.entries}`));
    return action && { type: 'action', seat: this.progress.players, action };
  }

  keysOf(seat: number): readonly Key[] {
    return this.progress.keys[seat] ?? [];
  }

  isOut(seat: number): boolean {
    return this.simulation.isOut(seat);
  }

  turn(): ReturnType<Simulation['turn']> {
    return this.started && !this.result ? this.simulation.turn() : undefined;
  }

  scores(): number[] {
    return this.simulation.scoreboard().scores;
  }

  rank(restarted: boolean): Ranking | undefined {
    return this.started && this.result?.reason !== 'error' ? this.simulation.rank(restarted) : undefined;
  }

  /** Undefined for a match that the server broke off. */
  rated(): RatedDuel | undefined {
    const { result } = this;
    if (!result || !PLAYED_OUT.includes(result.reason)) return undefined;
    const mode = this.simulation.ratedMode();
    return mode === undefined ? undefined : { mode, winner: result.winner };
  }

  deaths(): ReturnType<Simulation['deaths']> {
    return this.simulation.deaths();
  }

  view(): object {
    return this.simulation.view(this.result !== undefined);
  }

  stage(): unknown {
    return this.simulation.stage();
  }

  stateHash(): string {
    return hashText(canonicalJson(this.simulation.state));
  }

  /** A `Checkpoint`, as JSON. */
  save(): string {
    return JSON.stringify({ progress: this.progress, state: this.simulation.state });
  }

  private simulate(players: number, savedState?: unknown): Simulation {
    const { options, tuning, layoutSeed } = this.header;
    return this.game.simulate({ options, tuning, layoutSeed, seed: this.seed, players }, savedState);
  }

  private perform(event: MatchEvent): Outcome {
    const { progress, simulation } = this;
    if (event.type === 'start') return this.start(event.players);
    if (event.type === 'end') return this.end(event.reason);
    if (!this.started) return refuse('not_playing');
    if (simulation.isFinished()) return refuse('match_over', this.game.overMessage);
    if (event.type === 'timeout') {
      if (!simulation.turn()) return refuse('wrong_phase', 'No turn timer is running.');
      simulation.expireTurn();
      return { ok: true };
    }

    const isHouse =
      event.type === 'action' && event.seat === progress.players && this.seating.house !== undefined;
    if (!isHouse && (event.seat >= progress.players || progress.left.includes(event.seat)))
      return refuse('not_seated');
    if (event.type === 'action') {
      const outcome = simulation.act(event.seat, event.action);
      if (outcome.ok && !isHouse) progress.actions++;
      return outcome;
    }
    progress.keys[event.seat] = event.type === 'keys' ? event.keys : [];
    if (event.type === 'leave') {
      progress.left.push(event.seat);
      simulation.leave(event.seat);
    }
    return { ok: true };
  }

  private start(players: number): Outcome {
    const { capacity, minPlayers } = this.seating;
    if (this.started) return refuse('wrong_phase', 'The match has already started.');
    if (players < minPlayers) return refuse('not_enough_players', `This game needs ${minPlayers} players.`);
    if (players > capacity) return refuse('room_full');
    if (players !== capacity) this.simulation = this.simulate(players);
    this.progress.players = players;
    this.progress.keys = Array.from({ length: players }, () => []);
    return { ok: true };
  }

  private end(reason: EndReason): Outcome {
    if ((reason === 'finished' || reason === 'time') && this.dueEnd() !== reason)
      return refuse('wrong_phase', 'The game is not finished.');
    this.result = { ...this.simulation.scoreboard(), reason };
    return { ok: true };
  }
}

function eventOf(entry: LogEntry): MatchEvent {
  switch (entry.type) {
    case 'start':
      return { type: 'start', players: entry.players };
    case 'action':
      return { type: 'action', seat: entry.seat, action: entry.action };
    case 'keys':
      return { type: 'keys', seat: entry.seat, keys: entry.keys };
    case 'leave':
      return { type: 'leave', seat: entry.seat };
    case 'timeout':
      return { type: 'timeout' };
    case 'end':
      return { type: 'end', reason: entry.reason };
  }
}
