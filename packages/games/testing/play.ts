import { createHeader, createStream, Match, random, type Game, type MatchEvent } from '@fairground/engine';
import { hashText, type FinishedRecord, type JsonObject, type LogEntry } from '@fairground/protocol';
import type { Play, Player } from './sample.ts';

const TICKS_PER_TURN = 6;
const DATE = '2026-01-01T00:00:00.000Z';

export interface MatchPlan {
  options?: JsonObject;
  /** Any text. The match's seed, its layout and the players' luck all follow from it. */
  seed?: string;
  /** For matches that share a layout, or play against the clock. */
  layoutSeed?: string;
  timeLimitTicks?: number;
  /** All the seats by default. */
  players?: number;
  /** Called after every event and every turn's ticks. */
  observe?(played: PlayedMatch): void;
}

/** A started match with its log, driven as a room would drive it. */
export class PlayedMatch {
  match: Match;
  readonly log: LogEntry[] = [];
  readonly players: number;
  private readonly plan: MatchPlan;

  constructor(game: Game, plan: MatchPlan = {}) {
    const options = game.parseOptions(plan.options ?? {});
    if (!options.ok) throw new Error(options.error.message);
    const seed = hashText(plan.seed ?? 'sample');
    const { layoutSeed = hashText(`layout:${seed}`), timeLimitTicks } = plan;
    const header = createHeader(game, {
      id: 'sample',
      options: options.value,
      seed,
      layoutSeed,
      timeLimitTicks,
    });
    this.plan = plan;
    this.match = new Match(game, header, seed);
    this.players = plan.players ?? this.match.seating.capacity;
    this.apply({ type: 'start', players: this.players });
  }

  /** The live state, for a test to read or arrange. Arranging it spoils the record. */
  get state() {
    return this.match.state;
  }

  get running() {
    return !this.match.result && !this.match.dueEnd();
  }

  /** Applies an event, and then the house's answer if one is due. */
  apply(event: MatchEvent) {
    const reply = this.match.apply(event);
    if (!reply.ok) return reply;
    this.log.push(reply.entry);
    this.plan.observe?.(this);
    const answer = this.running && this.match.houseEvent();
    if (answer) this.apply(answer);
    return reply;
  }

  step(ticks: number) {
    for (let left = ticks; left > 0; left--) {
      for (const event of this.match.rivalEvents()) this.apply(event);
      this.match.step();
    }
    this.plan.observe?.(this);
  }

  /** Carries on from a checkpoint, as after a crash. A match that is over has none. */
  restore() {
    if (this.match.result) return;
    const { game, header, seed } = this.match;
    this.match = new Match(game, header, seed, JSON.parse(this.match.save()));
  }

  /** Gives every seat this many turns, or fewer if the match ends. */
  play<View, Stage>(player: Player<View, Stage>, turns: number, ticksPerTurn = TICKS_PER_TURN) {
    const luck = createStream(this.match.seed, `players:${this.match.entries}`);
    for (let turn = 0; turn < turns && this.running; turn++) {
      for (let seat = 0; seat < this.players && this.running; seat++) {
        const [view, stage] = [this.match.view() as View, this.match.stage() as Stage];
        this.perform(seat, player({ view, stage, seat, random: () => random(luck) }));
      }
      if (this.match.game.realtime) this.step(ticksPerTurn);
    }
    return this;
  }

  /** Ends the match, as its players leaving would if the game has not. */
  finish(): FinishedRecord {
    for (let seat = 0; seat < this.players && this.running; seat++) this.apply({ type: 'leave', seat });
    this.apply({ type: 'end', reason: this.match.dueEnd() ?? 'left' });
    const { header, seed, result, logHash } = this.match;
    if (!result) throw new Error('The match did not end');
    const seats: FinishedRecord['seats'] = Array.from({ length: this.players }, (_, seat) => ({
      name: `Player ${seat + 1}`,
      kind: 'bot',
    }));
    for (const name of this.match.computerSeats(this.players)) seats.push({ name, kind: 'house' });
    const proofs = { seed, result, logHash, stateHash: this.match.stateHash() };
    return { ...header, seats, createdAt: DATE, endedAt: DATE, ...proofs, log: this.log };
  }

  private perform(seat: number, play: Play) {
    if (play === undefined) return;
    if (play === 'timeout') this.apply({ type: 'timeout' });
    else if ('action' in play) this.apply({ type: 'action', seat, action: play.action });
    else if (String(play.keys) !== String(this.match.keysOf(seat)))
      this.apply({ type: 'keys', seat, keys: play.keys });
  }
}

/** Plays a whole match, and gives its record. */
export function playMatch<View, Stage>(
  game: Game,
  { player, turns }: { player: Player<View, Stage>; turns: number },
  plan: MatchPlan = {},
): FinishedRecord {
  return new PlayedMatch(game, plan).play(player, turns).finish();
}
