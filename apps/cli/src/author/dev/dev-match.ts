import { checkpointSchema, LocalMatch, type Game } from '@fairground/engine';
import {
  hashText,
  installedSnapshotSchema,
  randomId,
  TICKS_PER_SECOND,
  type DevUpdate,
  type JsonObject,
  type Key,
  type LogEntry,
  type Reply,
} from '@fairground/protocol';

/** How many steps back are kept. */
const MAX_STEPS = 600;
const TICKS_PER_STEP = TICKS_PER_SECOND / 2;
const SHOWN_ENTRIES = 60;

function describeEntry(entry: LogEntry, isRealtime: boolean): string {
  const when = isRealtime ? `tick ${entry.tick}: ` : '';
  if (entry.type === 'action') return `${when}seat ${entry.seat} ${JSON.stringify(entry.action)}`;
  if (entry.type === 'keys') return `${when}seat ${entry.seat} holds ${entry.keys.join(', ') || 'nothing'}`;
  return `${when}${entry.type}${entry.type === 'end' ? ` (${entry.reason})` : ''}`;
}

/** The one match of `game dev`, in which the author plays every seat, and can step back. Its rules may throw. */
export class DevMatch {
  readonly played: LocalMatch;
  /** Checkpoints from before each action, or from each half second. */
  private readonly steps: string[] = [];

  constructor(
    game: Game,
    readonly options: JsonObject,
    seed: string = hashText(randomId()),
  ) {
    const names = Array.from({ length: game.seating(options).capacity }, (_, seat) => `Seat ${seat}`);
    this.played = new LocalMatch(game, { id: randomId(), options, seed, names });
    this.played.end();
  }

  /** Plays another match's inputs again, for as long as these rules take them. */
  replay({ played: { log, match } }: DevMatch): void {
    for (const entry of log) {
      this.advance(entry.tick - this.played.match.tick);
      if (entry.type === 'keys') this.holdKeys(entry.seat, entry.keys);
      if (entry.type === 'timeout') this.expireTurn();
      if (
        entry.type === 'action' &&
        entry.seat < this.played.players &&
        !this.act(entry.seat, entry.action).ok
      )
        return;
    }
    this.advance(match.tick - this.played.match.tick);
  }

  act(seat: number, action: JsonObject): Reply {
    return this.asStep(() => this.played.apply({ type: 'action', seat, action }));
  }

  expireTurn(): Reply {
    return this.asStep(() => this.played.apply({ type: 'timeout' }));
  }

  holdKeys(seat: number, keys: readonly Key[]): void {
    if (String(keys) !== String(this.played.match.keysOf(seat)))
      this.played.apply({ type: 'keys', seat, keys: [...keys] });
  }

  advance(ticks: number): void {
    const { played } = this;
    for (let left = ticks; left > 0 && played.running;) {
      const sinceStep = played.match.tick % TICKS_PER_STEP;
      if (sinceStep === 0) this.remember(played.match.save());
      const some = Math.min(left, TICKS_PER_STEP - sinceStep);
      played.step(some);
      left -= some;
    }
    played.end();
  }

  stepBack(): void {
    const saved = this.steps.pop();
    if (saved) this.played.restore(checkpointSchema.parse(JSON.parse(saved)));
  }

  describe(run: number, isPaused: boolean): NonNullable<DevUpdate['match']> {
    const { played } = this;
    const { match } = played;
    const snapshot = installedSnapshotSchema.parse(played.snapshot());
    for (const seat of snapshot.seats) if (seat.kind === 'bot') seat.kind = 'person';
    if (isPaused && !match.result) Object.assign(snapshot, { phase: 'paused', pausedBy: 'organiser' });
    return {
      run,
      snapshot,
      privateViews: Array.from({ length: played.players }, (_, seat) => ({ value: match.privateView(seat) })),
      state: match.state,
      log: played.log.slice(-SHOWN_ENTRIES).map((entry) => describeEntry(entry, match.game.realtime)),
      canGoBack: this.steps.length > 0,
      hasTurnTimer: match.turn() !== undefined,
    };
  }

  /** The step is kept even if the rules throw, so that the author can go back from that. */
  private asStep(input: () => Reply): Reply {
    this.remember(this.played.match.save());
    const reply = input();
    if (reply.ok) this.played.end();
    else this.steps.pop();
    return reply.ok ? { ok: true } : reply;
  }

  private remember(checkpoint: string): void {
    if (this.steps.push(checkpoint) > MAX_STEPS) this.steps.shift();
  }
}
