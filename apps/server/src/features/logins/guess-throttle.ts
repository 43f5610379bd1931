import { LIMITS } from '@fairground/protocol';
import { LRUCache } from 'lru-cache';
import type { Clock } from '../../common/clock.ts';

const FIRST_PAUSE_MS = 250;
const FORGET_MS = 15 * 60_000;
const REMEMBERED_KEYS = 50_000;

export type Verdict = 'right' | 'wrong' | 'busy';

/** Which tries count together, how many wrong ones are free, and the longest pause after one more. */
export interface GuessLimit {
  key: string;
  free: number;
  maxPauseMs: number;
}

/**
 * Slows guessing, and locks nobody out. Tries with one key run one at a time, and after too many wrong ones a pause
 * follows each. The newest try then goes next, so a person who arrives during somebody's flood waits for one pause only.
 */
export class GuessThrottle {
  private readonly failures = new LRUCache<string, { count: number; at: number }>({ max: REMEMBERED_KEYS });
  /** For each key that is in use, the functions that start its waiting tries. */
  private readonly waiting = new Map<string, Set<() => void>>();

  constructor(private readonly clock: Clock) {}

  /** Put the narrowest limit first. One guesser then has only one try waiting under each wider one. */
  async run(
    [limit, ...wider]: GuessLimit[],
    isRight: () => Promise<boolean>,
    giveUpAt: number = this.clock.elapsed() + LIMITS.signInWaitMs,
  ): Promise<Verdict> {
    if (!limit) return (await isRight()) ? 'right' : 'wrong';
    if (!(await this.enter(limit.key, giveUpAt))) return 'busy';
    let pauseMs = 0;
    try {
      const verdict = await this.run(wider, isRight, giveUpAt);
      if (verdict === 'wrong') pauseMs = this.countFailure(limit);
      return verdict;
    } finally {
      if (pauseMs > 0) this.clock.after(pauseMs, () => this.leave(limit.key, 'newest'));
      else this.leave(limit.key, 'oldest');
    }
  }

  private enter(key: string, giveUpAt: number): Promise<boolean> {
    const queue = this.waiting.get(key);
    if (!queue) {
      this.waiting.set(key, new Set());
      return Promise.resolve(true);
    }
    return new Promise((resolve) => {
      const cancel = this.clock.after(giveUpAt - this.clock.elapsed(), () => {
        queue.delete(start);
        resolve(false);
      });
      const start = (): void => {
        cancel();
        queue.delete(start);
        resolve(true);
      };
      queue.add(start);
    });
  }

  private leave(key: string, next: 'oldest' | 'newest'): void {
    const start = [...(this.waiting.get(key) ?? [])].at(next === 'oldest' ? 0 : -1);
    if (start) start();
    else this.waiting.delete(key);
  }

  /** Returns the pause that follows it. */
  private countFailure({ key, free, maxPauseMs }: GuessLimit): number {
    const at = this.clock.elapsed();
    const last = this.failures.get(key);
    const count = last && at - last.at < FORGET_MS ? last.count + 1 : 1;
    this.failures.set(key, { count, at });
    return count < free ? 0 : Math.min(FIRST_PAUSE_MS * 2 ** (count - free), maxPauseMs);
  }
}
