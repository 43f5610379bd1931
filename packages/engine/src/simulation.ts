import { refuse, type JsonObject, type Key, type Strength } from '@fairground/protocol';
import type { Stream } from './rng.ts';
import type { HeldKeys, House, Outcome, Ranking, Rules, Scoreboard, Turn } from './rules.ts';

/** One match's state, with the rules that act on it. `Rules` explains each part. They run natively, or in a sandbox. */
export interface Simulation {
  /** Plain JSON, and secret. */
  readonly state: unknown;
  readonly house: House<unknown, JsonObject> | undefined;
  act(seat: number, action: JsonObject & { type: string }): Outcome;
  /** Runs ticks until it has run this many or the game is finished, and gives their number. */
  advance(keys: HeldKeys, ticks: number): number;
  leave(seat: number): void;
  expireTurn(): void;
  steer?(seat: number, strength: Strength, stream: Stream): Key[];
  isFinished(): boolean;
  isOut(seat: number): boolean;
  toMove(): number[] | undefined;
  turn(): Turn | undefined;
  scoreboard(): Scoreboard;
  rank(restarted: boolean): Ranking | undefined;
  ratedMode(): string | undefined;
  deaths(): { tick: number; seat?: number }[];
  view(over: boolean): object;
  privateView(seat: number): unknown;
  /** The same object for as long as the stage is unchanged. */
  stage(): unknown;
}

/** Calls the rules directly. An installed game's sandbox runs one of these too. */
export class NativeSimulation implements Simulation {
  readonly house: Simulation['house'];
  private builtStage: { key: string | number; value: unknown } | undefined;

  constructor(
    private readonly rules: Rules,
    private readonly options: JsonObject,
    readonly state: unknown,
  ) {
    this.house = rules.house?.(options);
  }

  act(seat: number, action: JsonObject & { type: string }): Outcome {
    const { rules } = this;
    if (!rules.act) return refuse('invalid_action');
    return rules.act(this.state, seat, action) ?? { ok: true };
  }

  advance(keys: HeldKeys, ticks: number): number {
    let done = 0;
    do this.rules.tick?.(this.state, keys);
    while (++done < ticks && !this.isFinished());
    return done;
  }

  leave(seat: number): void {
    this.rules.leave?.(this.state, seat);
  }

  expireTurn(): void {
    this.rules.turn?.expire(this.state);
  }

  steer(seat: number, strength: Strength, stream: Stream): Key[] {
    return this.rules.rivals?.steer(this.state, seat, strength, stream) ?? [];
  }

  isFinished(): boolean {
    return this.rules.isFinished?.(this.state) ?? false;
  }

  isOut(seat: number): boolean {
    return this.rules.isOut?.(this.state, seat) ?? false;
  }

  toMove(): number[] | undefined {
    return this.rules.toMove && [this.rules.toMove(this.state)].flat();
  }

  turn(): Turn | undefined {
    return this.rules.turn?.current(this.state);
  }

  scoreboard(): Scoreboard {
    return this.rules.scoreboard(this.state);
  }

  rank(restarted: boolean): Ranking | undefined {
    return this.rules.rank?.(this.state, { options: this.options, restarted });
  }

  ratedMode(): string | undefined {
    return this.rules.ratedMode?.(this.state);
  }

  deaths(): { tick: number; seat?: number }[] {
    return this.rules.deaths?.(this.state) ?? [];
  }

  view(over: boolean): object {
    return this.rules.view(this.state, over);
  }

  privateView(seat: number): unknown {
    return this.rules.privateView?.(this.state, seat);
  }

  stage(): unknown {
    const { stage } = this.rules;
    if (!stage) return undefined;
    const key = stage.key(this.state);
    if (this.builtStage?.key !== key) this.builtStage = { key, value: stage.build(this.state) };
    return this.builtStage.value;
  }
}
