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
import type { Game } from '../game.ts';
import { RIVAL_REACTION_TICKS, rivalName, rivalsWanted } from '../rivals.ts';
import { createStream } from '../rng.ts';
import type { Outcome, Ranking, RatedDuel, Seating, Turn } from '../rules.ts';
import type { Simulation } from '../simulation.ts';

/** Enough of the running hash to show where a log was changed. The whole of the last one is the proof. */
const ENTRY_HASH_LENGTH = 8;

/** The most ticks that one call of the rules runs, since an installed game's calls have a time limit. */
const TICKS_AT_ONCE = 12;

const NO_EVENTS: readonly MatchEvent[] = [];
const PLAYED_OUT: EndReason[] = ['finished', 'left', 'limit'];

type Unstamped<Entry> = Entry extends unknown ? Omit<Entry, 'tick' | 'hash' | 'shown'> : never;

/** Something that happens to a match. Once accepted, it is a log entry. */
export type MatchEvent = Unstamped<LogEntry>;

const progressSchema = z.object({
  tick: z.int(),
  /** 0 until the match starts. Rivals are not counted. */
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
    ...(game.package !== undefined && { package: game.package }),
    options,
    tuning: game.rules.tuning?.current ?? {},
    layoutSeed,
    ...(timeLimitTicks !== undefined && { timeLimitTicks }),
    seedHash: hashText(seed),
  };
}

/** A seed and a log of events, and the state that they lead to. Live play, recovery and verification all run this. */
export class Match {
  readonly seating: Seating;
  result: MatchResult | undefined;
  private simulation: Simulation;
  private readonly options: JsonObject;
  private readonly progress: z.infer<typeof progressSchema>;
  private readonly rivals: ReturnType<typeof rivalsWanted>;

  /** Throws if the options, the tuning or the checkpoint's state fail the game's schemas. */
  constructor(
    readonly game: Game,
    readonly header: MatchHeader,
    readonly seed: string,
    checkpoint?: Checkpoint,
  ) {
    this.options = game.spec.options.parse(header.options);
    if (game.rules.plays?.(this.options) === false) throw new Error('The options are for other rules');
    this.rivals = rivalsWanted(game.rules, this.options);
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
    this.simulation = this.setUp(this.progress.players || this.seating.capacity, checkpoint?.state);
  }

  /** The game's own. It is plain JSON, and secret. */
  get state(): unknown {
    return this.simulation.state;
  }

  get house(): Simulation['house'] {
    return this.simulation.house;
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

  /** The seats that hold keys: the players' and the rivals'. It is 0 until the match starts. */
  get seats(): number {
    return this.progress.keys.length;
  }

  get hasRivals(): boolean {
    return this.seats > this.progress.players;
  }

  /** The names of the seats that the computer takes after this many players'. */
  computerSeats(players: number): string[] {
    const { house } = this.seating;
    return house ? [house] : Array.from({ length: this.rivalsBeside(players) }, (_, at) => rivalName(at));
  }

  /** Applies an event and gives its log entry. A refusal changes nothing. */
  apply(event: MatchEvent): Reply<{ entry: LogEntry }> {
    if (this.result) return refuse('match_over', this.game.rules.overMessage);
    const outcome = this.perform(event);
    if (!outcome.ok) return outcome;
    const { progress } = this;
    const stamped = { ...event, ...(outcome.shown && { shown: outcome.shown }), tick: progress.tick };
    progress.logHash = hashText(progress.logHash + canonicalJson(stamped));
    progress.entries++;
    return { ok: true, entry: { ...stamped, hash: progress.logHash.slice(0, ENTRY_HASH_LENGTH) } };
  }

  /** Runs one tick, or some of this many. Says false if the match cannot go on. */
  step(ticks: number = 1): boolean {
    if (!this.game.realtime || !this.started || this.result || this.dueEnd()) return false;
    const { progress, header } = this;
    const left = (header.timeLimitTicks ?? MAX_TICKS) - progress.tick;
    // A match with rivals ends as soon as its people are out, which the rules do not watch for.
    const most = this.hasRivals ? 1 : Math.min(ticks, left, TICKS_AT_ONCE);
    progress.tick += this.simulation.advance(progress.keys, most);
    return true;
  }

  /** Runs up to a tick, and says whether it got there. */
  stepTo(tick: number): boolean {
    while (this.tick < tick && this.step(tick - this.tick));
    return this.tick === tick;
  }

  /** Runs an entry of a log again, and gives the entry that this run makes of it. */
  replay({ tick, hash, ...event }: LogEntry): Reply<{ entry: LogEntry }> {
    if (!this.stepTo(tick))
      return refuse('wrong_phase', `The match cannot go from tick ${this.tick} to that one.`);
    if (event.type === 'action') delete event.shown;
    return this.apply(event);
  }

  /** Why the match has to end now, if it does. */
  dueEnd(): EndReason | undefined {
    const { players, left, actions, entries, tick } = this.progress;
    if (players === 0 || this.result) return undefined;
    if (this.simulation.isFinished()) return 'finished';
    if (players - left.length < this.seating.minPlayers) return 'left';
    // Nobody wants to watch rivals play on.
    if (this.hasRivals && this.progress.keys.every((_, seat) => seat >= players || this.isOut(seat)))
      return 'finished';
    if (tick >= (this.header.timeLimitTicks ?? Infinity)) return 'time';
    const full = actions >= LIMITS.matchActions || entries >= LIMITS.matchEntries || tick >= MAX_TICKS;
    return full ? 'limit' : undefined;
  }

  /** The house's move, if one is due. Each has a stream of its own, so a restart cannot change it. */
  houseEvent(): MatchEvent | undefined {
    if (!this.house || this.seating.house === undefined || !this.mayMove(this.progress.players))
      return undefined;
    const action = this.house.move(this.state, createStream(this.seed, `house:${this.entries}`));
    return action && { type: 'action', seat: this.progress.players, action };
  }

  /** The rivals' changes of keys that are due before the next tick. They take turns to think. */
  rivalEvents(): readonly MatchEvent[] {
    const { players, tick } = this.progress;
    if (this.seats === players || this.result || this.dueEnd()) return NO_EVENTS;
    const { strength } = this.rivals;
    const stream = createStream(this.seed, `rivals:${tick}`);
    const events: MatchEvent[] = [];
    for (let seat = players; seat < this.seats; seat++) {
      if ((tick + seat) % RIVAL_REACTION_TICKS[strength] !== 0 || this.isOut(seat)) continue;
      const wanted = this.simulation.steer?.(seat, strength, stream) ?? [];
      const keys = KEYS.filter((key) => wanted.includes(key));
      if (keys.join() !== this.keysOf(seat).join()) events.push({ type: 'keys', seat, keys });
    }
    return events;
  }

  keysOf(seat: number): readonly Key[] {
    return this.progress.keys[seat] ?? [];
  }

  isOut(seat: number): boolean {
    return this.simulation.isOut(seat);
  }

  /** Undefined for a game that does not say whose turn it is, and outside play. */
  toMove(): number[] | undefined {
    return this.started && !this.result ? this.simulation.toMove() : undefined;
  }

  /** With `seconds`, a game that says whose turn it is gets a timer, if it has none. Its running out changes no state. */
  turn(seconds?: number): Turn | undefined {
    const own = this.started && !this.result ? this.simulation.turn() : undefined;
    if (own || seconds === undefined) return own;
    const seats = this.toMove();
    return seats?.length ? { key: this.entries, seconds, seats } : undefined;
  }

  scores(): number[] {
    return this.simulation.scoreboard().scores;
  }

  rank(restarted: boolean): Ranking | undefined {
    if (!this.started || this.result?.reason === 'error' || this.hasRivals) return undefined;
    return this.simulation.rank(restarted);
  }

  /** Undefined for a match that the server broke off. */
  rated(): RatedDuel | undefined {
    const { result } = this;
    if (!result || !PLAYED_OUT.includes(result.reason)) return undefined;
    const mode = this.simulation.ratedMode();
    return mode === undefined ? undefined : { mode, winner: result.winner };
  }

  deaths(): { tick: number; seat?: number }[] {
    return this.simulation.deaths();
  }

  view(): object {
    return this.simulation.view(this.result !== undefined);
  }

  /** What only this seat's player may see. Undefined in a lobby, where the seats can still change hands. */
  privateView(seat: number): unknown {
    return this.started ? this.simulation.privateView(seat) : undefined;
  }

  /** The same object for as long as the stage is unchanged. */
  stage(): unknown {
    return this.simulation.stage();
  }

  stateHash(): string {
    return hashText(canonicalJson(this.state));
  }

  /** A `Checkpoint`, as JSON. */
  save(): string {
    return JSON.stringify({ progress: this.progress, state: this.state });
  }

  private rivalsBeside(players: number): number {
    return Math.max(0, Math.min(this.rivals.count, (this.game.rules.rivals?.places ?? 0) - players));
  }

  private mayMove(seat: number): boolean {
    return this.simulation.toMove()?.includes(seat) ?? true;
  }

  private setUp(people: number, savedState?: unknown): Simulation {
    const { options, seed, header } = this;
    const players = people + this.rivalsBeside(people);
    return this.game.simulate(
      { options, tuning: header.tuning, seed, layoutSeed: header.layoutSeed, players },
      savedState,
    );
  }

  private perform(event: MatchEvent): Outcome {
    const { progress, game, simulation } = this;
    if (event.type === 'start') return this.start(event.players);
    if (event.type === 'end') return this.end(event.reason);
    if (!this.started) return refuse('not_playing');
    if (simulation.isFinished()) return refuse('match_over', game.rules.overMessage);
    if (event.type === 'timeout') {
      if (simulation.turn()) simulation.expireTurn();
      else if (!simulation.toMove()?.length) return refuse('wrong_phase', 'No turn timer is running.');
      return { ok: true };
    }

    const isHouse =
      event.type === 'action' && event.seat === progress.players && this.seating.house !== undefined;
    const seats = event.type === 'keys' ? this.seats : progress.players;
    if (!isHouse && (event.seat >= seats || progress.left.includes(event.seat))) return refuse('not_seated');
    if (event.type === 'action') {
      const action = game.parseAction(event.action);
      if (!action.ok) return action;
      if (action.nextMatch) return refuse('invalid_action');
      if (!this.mayMove(event.seat)) return refuse('not_your_turn');
      const outcome = simulation.act(event.seat, action.value);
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
    if (players !== capacity) this.simulation = this.setUp(players);
    this.progress.players = players;
    this.progress.keys = Array.from({ length: players + this.rivalsBeside(players) }, () => []);
    return { ok: true };
  }

  private end(reason: EndReason): Outcome {
    if ((reason === 'finished' || reason === 'time') && this.dueEnd() !== reason)
      return refuse('wrong_phase', 'The game is not finished.');
    const { players, left } = this.progress;
    const staying = Array.from({ length: players }, (_, seat) => seat).filter((seat) => !left.includes(seat));
    const isForfeit = reason === 'left' && players > 1 && staying.length === 1 && !this.game.handlesLeaving;
    const { scores, winner } = this.simulation.scoreboard();
    this.result = { scores, winner: isForfeit ? (staying[0] ?? null) : winner, reason };
    return { ok: true };
  }
}
