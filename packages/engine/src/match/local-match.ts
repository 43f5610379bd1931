import {
  hashText,
  refuse,
  type EndReason,
  type FinishedRecord,
  type JsonObject,
  type LogEntry,
  type RawSnapshot,
  type Reply,
  type Seat,
} from '@fairground/protocol';
import { RulesError, type Game } from '../game.ts';
import { createHeader, Match, type Checkpoint, type MatchEvent } from './match.ts';

export interface LocalSetup {
  id: string;
  /** With their defaults. */
  options: JsonObject;
  seed: string;
  /** By default it follows from the seed. */
  layoutSeed?: string;
  timeLimitTicks?: number;
  /** One for each player. */
  names: readonly string[];
}

/** A started match with its log, outside any room: for an author's tools, and for a bot's practice. */
export class LocalMatch {
  match: Match;
  readonly log: LogEntry[] = [];

  constructor(
    game: Game,
    private readonly setup: LocalSetup,
  ) {
    const { seed, layoutSeed = hashText(`layout:${seed}`) } = setup;
    this.match = new Match(game, createHeader(game, { ...setup, layoutSeed }), seed);
    const started = this.apply({ type: 'start', players: setup.names.length });
    if (!started.ok) throw new Error(started.error.message);
  }

  get players(): number {
    return this.setup.names.length;
  }

  get running(): boolean {
    return !this.match.result && !this.match.dueEnd();
  }

  /** Applies an event, and then the house's answers. */
  apply(event: MatchEvent): Reply<{ entry: LogEntry }> {
    const reply = this.record(event);
    for (let answer; reply.ok && (answer = this.running && this.match.houseEvent());) {
      const answered = this.record(answer);
      if (!answered.ok) throw houseRefused(answer, answered.error.message);
    }
    return reply;
  }

  /** Runs this many ticks, or until the match is due to end. */
  step(ticks: number): void {
    const { match } = this;
    for (const until = match.tick + ticks; match.tick < until;) {
      for (const event of match.rivalEvents()) this.record(event);
      if (!match.step(until - match.tick)) return;
    }
  }

  /** Goes back to a checkpoint of this match, and forgets what came after it. */
  restore(checkpoint: Checkpoint): void {
    const { game, header, seed } = this.match;
    this.match = new Match(game, header, seed, checkpoint);
    this.log.length = this.match.entries;
  }

  /** Ends the match if its rules say so, or else for this reason if one is given. */
  end(reason?: EndReason): Reply {
    const due = this.match.dueEnd() ?? reason;
    return due ? this.record({ type: 'end', reason: due }) : refuse('wrong_phase');
  }

  /** As a room would send it to this seat's player, or to a spectator. */
  snapshot(seat?: number): RawSnapshot {
    const { match } = this;
    const { header, result, seating } = match;
    return {
      roomId: 'local',
      matchId: header.id,
      game: header.game,
      package: header.package,
      options: header.options,
      epoch: 1,
      seq: match.entries + match.tick,
      phase: result ? 'over' : 'playing',
      seedHash: header.seedHash,
      seats: this.seats(),
      toMove: match.toMove(),
      spectators: 0,
      lobby: false,
      capacity: seating.capacity,
      minPlayers: seating.minPlayers,
      queue: [],
      creatorId: '',
      visibility: 'unlisted',
      inviteOnly: true,
      spectating: true,
      party: match.game.party || undefined,
      timeLimitTicks: header.timeLimitTicks,
      result,
      seed: result && match.seed,
      stage: match.stage(),
      view: match.view(),
      private: seat === undefined ? undefined : match.privateView(seat),
    };
  }

  /** Call it once the match has ended. `date` is ISO 8601. */
  toRecord(date: string): FinishedRecord {
    const { header, seed, result, logHash } = this.match;
    if (!result) throw new Error('The match has not ended');
    const seats = this.seats().map(({ name, kind }) => ({ name, kind }));
    const proofs = { seed, result, logHash, stateHash: this.match.stateHash() };
    return { ...header, seats, createdAt: date, endedAt: date, ...proofs, log: this.log };
  }

  private seats(): Seat[] {
    const flags = { connected: true, ready: false, left: false };
    return [
      ...this.setup.names.map((name, seat): Seat => ({
        name,
        playerId: `seat-${seat}`,
        kind: 'bot',
        ...flags,
      })),
      ...this.match
        .computerSeats(this.players)
        .map((name): Seat => ({ name, playerId: null, kind: 'house', ...flags })),
    ];
  }

  private record(event: MatchEvent): Reply<{ entry: LogEntry }> {
    const reply = this.match.apply(event);
    if (!reply.ok) return reply;
    this.log.push(reply.entry);
    return reply;
  }
}

export function houseRefused(event: MatchEvent, reason: string): RulesError {
  const move = JSON.stringify(event.type === 'action' ? event.action : event);
  return new RulesError(`The house played ${move}, which the rules refused: ${reason}`);
}
