import type { Write } from '../store.ts';

interface Waiting {
  /** How many writes must be stored first. */
  needs: number;
  run: () => void;
  fail: ((cause: 'storage_unavailable' | 'room_moving') => void) | undefined;
}

/**
 * Keeps a room from telling anyone what is not yet on disk. Commands change memory at once and in order, while
 * their snapshots and acks wait here, in the same order, for the writes before them.
 */
export class Outbox {
  private readonly writes: Write[] = [];
  private readonly effects: Waiting[] = [];
  private readonly flushes: Waiting[] = [];
  private queued = 0;
  private required = 0;
  private stored = 0;
  private committing = false;
  private failed = false;

  constructor(
    private readonly store: (writes: Write[]) => Promise<void>,
    /** Runs an effect, or says false if the room may no longer send anything. */
    private readonly guard: (effect: () => void) => boolean,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  get backlog(): number {
    return this.effects.length;
  }

  /** Whether an effect that is sent now would have to wait. */
  get isHolding(): boolean {
    return this.effects.length > 0 || this.required > this.stored;
  }

  /** Nothing is being stored, and nothing waits. */
  get isIdle(): boolean {
    return !this.committing && !this.isHolding;
  }

  /** Holds back all that the room sends until this is stored. */
  write(write: Write): void {
    this.writeLater(write);
    this.required = this.queued;
  }

  /** Goes with the next commit, and holds nothing back. */
  writeLater(write: Write): void {
    this.writes.push(write);
    this.queued++;
  }

  /** Runs an effect once all that was written before it is stored. */
  send(effect: () => void, fail?: Waiting['fail']): void {
    const run = (): void => void (this.guard(effect) || fail?.('room_moving'));
    if (this.failed) fail?.('storage_unavailable');
    else if (!this.isHolding) run();
    else this.effects.push({ needs: this.required, run, fail });
    this.commitSoon();
  }

  /** Stores all that is written so far, and says whether that worked. */
  flush(): Promise<boolean> {
    if (this.failed || this.stored === this.queued) return Promise.resolve(!this.failed);
    return new Promise((resolve) => {
      this.flushes.push({ needs: this.queued, run: () => resolve(true), fail: () => resolve(false) });
      this.commitSoon();
    });
  }

  /** Stores and sends no more, and fails whatever waits. */
  abandon(): void {
    this.failed = true;
    for (const waiting of [...this.effects.splice(0), ...this.flushes.splice(0)])
      waiting.fail?.('storage_unavailable');
  }

  /** Waits for the current command to finish, so that its writes share a transaction. */
  private commitSoon(): void {
    if (this.committing || !this.isWanted()) return;
    this.committing = true;
    queueMicrotask(() => void this.commit());
  }

  private isWanted(): boolean {
    return !this.failed && (this.required > this.stored || this.flushes.length > 0);
  }

  private async commit(): Promise<void> {
    while (this.isWanted()) {
      const upTo = this.queued;
      try {
        await this.store(this.writes.splice(0));
      } catch (error) {
        if (this.failed) return;
        this.abandon();
        return this.onFailure(error);
      }
      this.stored = upTo;
      this.release(this.effects);
      this.release(this.flushes);
    }
    this.committing = false;
  }

  private release(list: Waiting[]): void {
    while (list[0] && list[0].needs <= this.stored) list.shift()?.run();
  }
}
