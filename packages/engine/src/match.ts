import {
  hashText,
  KEYS,
  LIMITS,
  matchHeaderSchema,
  MAX_TICKS,
  parseOrRefuse,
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
import type { Game } from './game.ts';
import { RIVAL_REACTION_TICKS, rivalName, rivalsWanted } from './rivals.ts';
import { createStream } from './rng.ts';
import type { House, Outcome, Ranking, RatedDuel, Rules, Seating, Turn } from './rules.ts';

/** Enough of the running hash to show where a log was changed. The whole of the last one is the proof. */
const ENTRY_HASH_LENGTH = 8;

const NO_TUNING = z.strictObject({});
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
  readonly house: House<unknown, JsonObject> | undefined;
  result: MatchResult | undefined;
  /** The game's own. It is plain JSON, and secret. */
  state: unknown;
  private readonly rules: Rules;
  private readonly options: JsonObject;
  private readonly progress: z.infer<typeof progressSchema>;
  private readonly rivals: ReturnType<typeof rivalsWanted>;
  private builtStage: { key: string | number; value: unknown } | undefined;

  /** Throws if the options, the tuning or the checkpoint's state fail the game's schemas. */
  constructor(
    readonly game: Game,
    readonly header: MatchHeader,
    readonly seed: string,
    checkpoint?: Checkpoint,
  ) {
    this.rules = game.rules;
    this.options = this.rules.spec.options.parse(header.options);
    if (this.rules.plays?.(this.options) === false) throw new Error('The options are for other rules');
    this.house = this.rules.house?.(this.options);
    this.rivals = rivalsWanted(this.rules, this.options);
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
    this.setUp(this.progress.players || this.seating.capacity, checkpoint?.state);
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

  /** The names of the seats that the computer takes after this many players'. */
  computerSeats(players: number): string[] {
    const { house } = this.seating;
    return house ? [house] : Array.from({ length: this.rivalsBeside(players) }, (_, at) => rivalName(at));
  }

  /** Applies an event and gives its log entry. A refusal changes nothing. */
  apply(event: MatchEvent): Reply<{ entry: LogEntry }> {
    if (this.result) return refuse('match_over', this.rules.overMessage);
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
    this.rules.tick?.(this.state, this.progress.keys);
    this.progress.tick++;
    return true;
  }

  /** Runs up to a tick, and says whether it got there. */
  stepTo(tick: number): boolean {
    while (this.tick < tick && this.step());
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
    if (this.rules.isFinished?.(this.state)) return 'finished';
    if (players - left.length < this.seating.minPlayers) return 'left';
    // Nobody wants to watch rivals play on.
    if (this.seats > players && this.progress.keys.every((_, seat) => seat >= players || this.isOut(seat)))
      return 'finished';
    if (tick >= (this.header.timeLimitTicks ?? Infinity)) return 'time';
    const full = actions >= LIMITS.matchActions || entries >= LIMITS.matchEntries || tick >= MAX_TICKS;
    return full ? 'limit' : undefined;
  }

  /** The house's move, if one is due. Each has a stream of its own, so a restart cannot change it. */
  houseEvent(): MatchEvent | undefined {
    const action = this.house?.move(this.state, createStream(this.seed, `house:${this.entries}`));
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
      const wanted = this.rules.rivals?.steer(this.state, seat, strength, stream) ?? [];
      const keys = KEYS.filter((key) => wanted.includes(key));
      if (keys.join() !== this.keysOf(seat).join()) events.push({ type: 'keys', seat, keys });
    }
    return events;
  }

  keysOf(seat: number): readonly Key[] {
    return this.progress.keys[seat] ?? [];
  }

  isOut(seat: number): boolean {
    return this.rules.isOut?.(this.state, seat) ?? false;
  }

  turn(): Turn | undefined {
    return this.started && !this.result ? this.rules.turn?.current(this.state) : undefined;
  }

  scores(): number[] {
    return this.rules.scoreboard(this.state).scores;
  }

  rank(restarted: boolean): Ranking | undefined {
    const hasRivals = this.seats > this.progress.players;
    if (!this.started || this.result?.reason === 'error' || hasRivals) return undefined;
    return this.rules.rank?.(this.state, { options: this.options, restarted });
  }

  /** Undefined for a match that the server broke off. */
  rated(): RatedDuel | undefined {
    const { result } = this;
    if (!result || !PLAYED_OUT.includes(result.reason)) return undefined;
    const mode = this.rules.ratedMode?.(this.state);
    return mode === undefined ? undefined : { mode, winner: result.winner };
  }

  deaths(): { tick: number; seat?: number }[] {
    return this.rules.deaths?.(this.state) ?? [];
  }

  view(): object {
    return this.rules.view(this.state, this.result !== undefined);
  }

  /** The same object for as long as the stage is unchanged. */
  stage(): unknown {
    const { stage } = this.rules;
    if (!stage) return undefined;
    const key = stage.key(this.state);
    if (this.builtStage?.key !== key) this.builtStage = { key, value: stage.build(this.state) };
    return this.builtStage.value;
  }

  stateHash(): string {
    return hashText(canonicalJson(this.state));
  }

  /** A `Checkpoint`, as JSON. */
  save(): string {
    return JSON.stringify({ progress: this.progress, state: this.state });
  }

  private rivalsBeside(players: number): number {
    return Math.max(0, Math.min(this.rivals.count, (this.rules.rivals?.places ?? 0) - players));
  }

  private setUp(people: number, savedState?: unknown): void {
    const players = people + this.rivalsBeside(people);
    const { rules, options, seed, header } = this;
    const tuning = (rules.tuning?.schema ?? NO_TUNING).parse(header.tuning);
    const setup = { options, tuning, seed, layoutSeed: header.layoutSeed, players };
    this.state = savedState === undefined ? rules.setup(setup) : rules.state.parse(savedState);
    this.builtStage = undefined;
  }

  private perform(event: MatchEvent): Outcome {
    const { progress, rules, state } = this;
    if (event.type === 'start') return this.start(event.players);
    if (event.type === 'end') return this.end(event.reason);
    if (!this.started) return refuse('not_playing');
    if (rules.isFinished?.(state)) return refuse('match_over', rules.overMessage);
    if (event.type === 'timeout') {
      if (!rules.turn?.current(state)) return refuse('wrong_phase', 'No turn timer is running.');
      rules.turn.expire(state);
      return { ok: true };
    }

    const isHouse =
      event.type === 'action' && event.seat === progress.players && this.seating.house !== undefined;
    const seats = event.type === 'keys' ? this.seats : progress.players;
    if (!isHouse && (event.seat >= seats || progress.left.includes(event.seat))) return refuse('not_seated');
    if (event.type === 'action') {
      const action = parseOrRefuse(rules.spec.action, event.action, 'invalid_action');
      if (!action.ok) return action;
      if (!rules.act || rules.nextMatch?.(action.value)) return refuse('invalid_action');
      const outcome = rules.act(state, event.seat, action.value);
      if (outcome.ok && !isHouse) progress.actions++;
      return outcome;
    }
    progress.keys[event.seat] = event.type === 'keys' ? event.keys : [];
    if (event.type === 'leave') {
      progress.left.push(event.seat);
      rules.leave?.(state, event.seat);
    }
    return { ok: true };
  }

  private start(players: number): Outcome {
    const { capacity, minPlayers } = this.seating;
    if (this.started) return refuse('wrong_phase', 'The match has already started.');
    if (players < minPlayers) return refuse('not_enough_players', `This game needs ${minPlayers} players.`);
    if (players > capacity) return refuse('room_full');
    if (players !== capacity) this.setUp(players);
    this.progress.players = players;
    this.progress.keys = Array.from({ length: players + this.rivalsBeside(players) }, () => []);
    return { ok: true };
  }

  private end(reason: EndReason): Outcome {
    if ((reason === 'finished' || reason === 'time') && this.dueEnd() !== reason)
      return refuse('wrong_phase', 'The game is not finished.');
    this.result = { ...this.rules.scoreboard(this.state), reason };
    return { ok: true };
  }
}
