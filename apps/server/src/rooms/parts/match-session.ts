import { Match, Recording, type Game, type MatchEvent, type RecordingEnd } from '@fairground/engine';
import { TICKS_PER_FRAME, TICKS_PER_SECOND, type Key, type Reply } from '@fairground/protocol';
import type { Clock } from '../../common/clock.ts';
import { Keyboard } from './keyboard.ts';
import type { Outbox } from './outbox.ts';
import { PadFeed } from './pad-feed.ts';
import type { StoredMatch } from '../store.ts';

export const COUNTDOWN_MS = 3000;
/** Recovery re-runs at most this much of a match. */
const CHECKPOINT_TICKS = 30 * TICKS_PER_SECOND;
const CHECKPOINT_ENTRIES = 1000;
/** A frame for each change of anybody's keys grows with the square of the players, so more than this get none. */
const FEW_SEATS = 4;
/** The ticks that recovery runs at a stretch. */
const RESTORE_STEP = 30;

/** `release` if keys were only let go. */
type KeyChange = 'press' | 'release';

export interface RestoredMatch {
  match: Match;
  recorded: RecordingEnd | undefined;
}

/** Runs a stored log again, a little at each step. Throws if it does not lead where it led before. */
export function* restoreMatch(game: Game, stored: StoredMatch): Generator<void, RestoredMatch> {
  const match = new Match(game, stored.header, stored.seed, stored.checkpoint);
  function* approach(tick: number): Generator<void> {
    while (tick - match.tick > RESTORE_STEP && match.stepTo(match.tick + RESTORE_STEP)) yield;
  }
  for (const entry of stored.log) {
    yield* approach(entry.tick);
    const replayed = match.replay(entry);
    if (!replayed.ok || replayed.entry.hash !== entry.hash) {
      throw new Error(`Entry ${match.entries} of a stored log does not re-run`);
    }
    yield;
  }
  // A checkpoint that was taken after the end leaves no entry to replay.
  match.result ??= stored.result;
  const lastTick = stored.recorded?.tick ?? 0;
  yield* approach(lastTick);
  match.stepTo(lastTick);
  return { match, recorded: stored.recorded };
}

/** A match being played in a room. All that happens to it is queued for storage. */
export class MatchSession {
  readonly match: Match;
  /** Whether a real-time match must count down before play, as it must at the start and after an interruption. */
  countdownDue: boolean;
  /** Whether a big screen must first explain the game. */
  explanationDue = false;
  /** A turn's timer starts afresh after each. */
  interruptions = 0;
  readonly recording: Recording;
  private readonly keyboards: Keyboard[];
  private pads: PadFeed | undefined;
  private ticksSinceFrame = 0;
  private ticksOwed = 0;
  /** Some keyboard may differ from the match. A recovered match still holds the keys from before. */
  private keysTouched = true;

  constructor(
    { match, recorded }: RestoredMatch,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {
    this.match = match;
    this.recording = new Recording(match, clock, recorded);
    this.countdownDue = match.game.realtime;
    this.keyboards = Array.from({ length: match.seating.capacity }, () => new Keyboard());
  }

  get id(): string {
    return this.match.header.id;
  }

  get padFeed(): PadFeed {
    return (this.pads ??= new PadFeed(this.match));
  }

  /** Gives the entry's place in the log. Only keys may be shown before they are stored. */
  apply(event: MatchEvent): Reply<{ position: number }> {
    const { match, id: matchId, outbox, clock } = this;
    const position = match.entries;
    const applied = match.apply(event);
    if (!applied.ok) return applied;
    const write = { type: 'entry', matchId, position, entry: applied.entry } as const;
    if (event.type === 'keys') outbox.writeLater(write);
    else outbox.write(write);

    const { result, logHash } = match;
    if (result) {
      outbox.write({
        type: 'matchEnded',
        matchId,
        result,
        logHash,
        stateHash: match.stateHash(),
        at: clock.now(),
      });
    } else if (match.entries % CHECKPOINT_ENTRIES === 0) this.checkpoint();
    return { ok: true, position };
  }

  /** What must happen next without any player's doing: the end of a match that is done, or the house's move. */
  dueEvent(): MatchEvent | undefined {
    const { match } = this;
    if (!match.started || match.result) return undefined;
    const reason = match.dueEnd();
    return reason ? { type: 'end', reason } : match.houseEvent();
  }

  /** Play has stopped for a reason that the players did not choose, so they get time to be ready again. */
  interrupt(): void {
    this.interruptions++;
    this.countdownDue = this.match.game.realtime;
  }

  holdKeys(seat: number, keys: readonly Key[], playing: boolean): void {
    const keyboard = this.keyboards[seat];
    keyboard?.hold(keys);
    this.keysTouched = true;
    if (!playing) keyboard?.dropTaps();
  }

  /**
   * Counts a tick, and says why a frame may be due. Matches start on different ticks, which staggers their frames.
   * Nobody sees the ticks between frames, so they wait and run together, while the match is in the processor's cache.
   */
  step(): KeyChange | 'interval' | undefined {
    const isDue = ++this.ticksSinceFrame >= TICKS_PER_FRAME;
    if (!isDue && (!this.keysTouched || this.match.seats > FEW_SEATS)) {
      this.ticksOwed++;
      return undefined;
    }
    if (this.keysTouched) this.runOwedTicks();
    const keyChange = this.keysTouched ? this.readKeys() : undefined;
    this.ticksOwed++;
    this.runOwedTicks();
    if (isDue) this.restartInterval();
    return keyChange ?? (isDue ? 'interval' : undefined);
  }

  /** A frame for a change of keys stands in for the regular one, so quick fingers add few. */
  restartInterval(): void {
    this.ticksSinceFrame = 0;
  }

  checkpoint(): void {
    this.outbox.writeLater({ type: 'checkpoint', matchId: this.id, json: this.match.save() });
  }

  private runOwedTicks(): void {
    const { match } = this;
    for (const until = match.tick + this.ticksOwed; match.tick < until;) {
      for (const event of match.rivalEvents()) this.apply(event);
      if (!match.step(Math.min(until - match.tick, CHECKPOINT_TICKS - (match.tick % CHECKPOINT_TICKS))))
        break;
      if (match.tick % CHECKPOINT_TICKS === 0) this.checkpoint();
    }
    this.ticksOwed = 0;
  }

  private readKeys(): KeyChange | undefined {
    let change: KeyChange | undefined;
    this.keyboards.forEach((keyboard, seat) => {
      const before = this.match.keysOf(seat);
      const keys = keyboard.next(before);
      if (!keys || !this.apply({ type: 'keys', seat, keys }).ok) return;
      change = keys.every((key) => before.includes(key)) ? (change ?? 'release') : 'press';
    });
    this.keysTouched = this.keyboards.some((keyboard) => !keyboard.settled);
    return change;
  }
}
