import {
  RulesError,
  type HeldKeys,
  type Outcome,
  type Ranking,
  type Scoreboard,
  type Seating,
  type Setup,
  type Simulation,
  type Stream,
  type Turn,
} from '@fairground/engine';
import { jsonObjectSchema, LIMITS, refuse, type Action, type JsonObject } from '@fairground/protocol';
import { ANSWERS, type Answer, type Change, type Context, type Facts, type Question } from './messages.ts';
import { expectValid, type ChangeResult, type RulesClient } from './rules-client.ts';

/** What each action adds to a match's allowance of processor time. A tick adds `LIMITS.gameTickMs`. */
const ACTION_MS = 20;
/** The most that can be saved up, which covers a slow start and a busy machine. */
const MAX_ALLOWANCE_MS = 1000;
const MAX_HOUSE_MOVES = 30;

/**
 * A match of an installed game. The state stays here as JSON, and each call sends it into the sandbox and takes a new
 * one back, with all that the room may ask about it. After a failure it calls the rules no more, and keeps its last state.
 */
export class SandboxedSimulation implements Simulation {
  readonly house: Simulation['house'];
  state: unknown;
  private json: string;
  private facts: Facts;
  private builtStage: unknown;
  private finalView: object | undefined;
  private readonly context: Context;
  private failure: RulesError | undefined;
  private allowanceMs = MAX_ALLOWANCE_MS;
  /** Since a player's last action, or the last tick. */
  private houseRun = { moves: 0, ms: 0 };

  constructor(
    private readonly client: RulesClient,
    private readonly seating: Seating,
    setup: Setup<JsonObject, JsonObject>,
    savedState: unknown,
  ) {
    this.context = { options: setup.options, players: setup.players, strict: client.strict };
    this.json = JSON.stringify(savedState ?? null);
    this.facts = this.accept(
      this.send(savedState === undefined ? { type: 'setup', setup } : { type: 'read' }),
    );
    this.house =
      seating.house === undefined ? undefined : { move: (_state, stream) => this.houseMove(stream) };
  }

  act(seat: number, action: Action): Outcome {
    if (seat < this.context.players) this.allow(ACTION_MS);
    const result = this.send({ type: 'act', seat, action });
    if ('refusal' in result) return refuse(result.refusal.code, result.refusal.message);
    this.accept(result);
    return { ok: true, shown: result.shown };
  }

  advance(keys: HeldKeys, ticks: number): number {
    this.allow(ticks * LIMITS.gameTickMs);
    return Math.min(ticks, this.accept(this.send({ type: 'tick', keys, ticks })).ticks ?? ticks);
  }

  leave(seat: number): void {
    this.accept(this.send({ type: 'leave', seat }));
  }

  expireTurn(): void {
    this.allow(ACTION_MS);
    this.accept(this.send({ type: 'expire' }));
  }

  isFinished(): boolean {
    return this.facts.isFinished;
  }

  isOut(seat: number): boolean {
    return this.facts.out.includes(seat);
  }

  toMove(): number[] | undefined {
    return this.facts.toMove;
  }

  turn(): Turn | undefined {
    return this.facts.turn;
  }

  scoreboard(): Scoreboard {
    return this.facts.scoreboard;
  }

  rank(restarted: boolean): Ranking | undefined {
    return this.judge(restarted).rank;
  }

  ratedMode(): string | undefined {
    return this.judge(false).ratedMode;
  }

  deaths(): Facts['deaths'] {
    return this.facts.deaths;
  }

  view(over: boolean): object {
    if (!over || this.failure) return jsonObjectSchema.parse(this.facts.view);
    this.finalView ??= this.ask({ type: 'finalView' }, (answer) =>
      expectValid(this.client.spec.view, expectValid(ANSWERS.finalView, answer).view, 'view'),
    );
    return this.finalView;
  }

  privateView(seat: number): unknown {
    return this.facts.privateView?.[seat];
  }

  stage(): unknown {
    return this.builtStage;
  }

  private judge(restarted: boolean): Answer<'rank'> {
    return this.ask({ type: 'rank', restarted }, (answer) => {
      const { rank, ratedMode } = expectValid(ANSWERS.rank, answer);
      if (rank) this.expectBoard(rank.mode, false);
      if (rank) this.expectScores(rank.scores, 'rank');
      if (ratedMode !== undefined) this.expectBoard(ratedMode, true);
      return { rank, ratedMode };
    });
  }

  private houseMove(stream: Stream): JsonObject | undefined {
    const { moves, ms } = this.houseRun;
    this.guard(() => {
      if (moves >= MAX_HOUSE_MOVES || ms > LIMITS.gameCallMs)
        throw new RulesError(
          'The house goes on moving, and never lets the player. Say whose turn it is with toMove.',
        );
    });
    const { action } = this.ask({ type: 'house', stream }, (answer) => expectValid(ANSWERS.house, answer));
    this.houseRun = action ? { moves: moves + 1, ms: this.houseRun.ms } : { moves: 0, ms: 0 };
    return action;
  }

  private allow(ms: number): void {
    this.allowanceMs = Math.min(MAX_ALLOWANCE_MS, this.allowanceMs + ms);
    this.houseRun = { moves: 0, ms: 0 };
  }

  private ask<Value>(question: Question, read: (answer: unknown) => Value): Value {
    return this.timed(() => this.client.ask({ ...this.context, ...question }, this.json, read));
  }

  private send(change: Change): ChangeResult {
    return this.timed(() => this.client.change({ ...this.context, ...change }, this.json));
  }

  private timed<Result>(call: () => Result): Result {
    return this.guard(() => {
      if (this.allowanceMs < 0)
        throw new RulesError(
          `The rules are too slow. They may take ${LIMITS.gameTickMs} ms for each tick, or ${ACTION_MS} ms for each action.`,
        );
      const result = call();
      this.allowanceMs -= this.client.lastMs;
      if (this.houseRun.moves > 0) this.houseRun.ms += this.client.lastMs;
      return result;
    });
  }

  private guard<Result>(work: () => Result): Result {
    if (this.failure) throw this.failure;
    try {
      return work();
    } catch (error) {
      if (error instanceof RulesError) this.failure = error;
      throw error;
    }
  }

  private accept(result: ChangeResult): Exclude<ChangeResult, { refusal: unknown }> {
    return this.guard(() => {
      if ('refusal' in result) throw new RulesError('Only act can refuse.');
      const { scores, winner } = result.scoreboard;
      this.expectScores(scores, 'scoreboard');
      if (winner !== null && winner >= scores.length)
        throw new RulesError(
          `scoreboard names seat ${winner} as the winner, and there is no such seat. Seats count from 0.`,
        );
      if (result.stageKey !== this.context.stageKey) this.builtStage = result.stage;
      this.context.stageKey = result.stageKey;
      this.facts = result;
      this.json = result.json;
      this.state = result.state;
      return result;
    });
  }

  private expectScores(scores: number[], from: string): void {
    const { players } = this.context;
    const seats = players + Number(this.seating.house !== undefined);
    if (scores.length < players || scores.length > seats)
      throw new RulesError(
        `${from} must give one score for each seat: ${seats} in this match, and not ${scores.length}.`,
      );
  }

  private expectBoard(mode: string, rated: boolean): void {
    if (!this.client.spec.boards?.some((board) => board.mode === mode && (board.rated ?? false) === rated))
      throw new RulesError(
        `${rated ? 'ratedMode' : 'rank'} names a mode that is not one of the spec's ${rated ? 'rated ' : ''}boards.`,
      );
  }
}
