import { normalizeIP } from '@fastify/rate-limit';
import { createHash, timingSafeEqual } from 'node:crypto';
import type { Clock } from './clock.ts';

const MINUTE_MS = 60_000;

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

/** Takes as long however much of the guess is right. */
export function isSameSecret(guess: string, secret: string): boolean {
  return timingSafeEqual(digest(guess), digest(secret));
}

/** Each address's wrong guesses at a secret, this minute. One that is repeated, as by a stale tab, counts once. */
export class WrongGuesses {
  private readonly thisMinute = new Map<string, Set<string>>();
  private minuteBeganAt = 0;

  constructor(
    private readonly clock: Clock,
    private readonly perMinute: number,
  ) {}

  areSpent(address: string): boolean {
    if (this.clock.elapsed() - this.minuteBeganAt >= MINUTE_MS) {
      this.minuteBeganAt = this.clock.elapsed();
      this.thisMinute.clear();
    }
    return (this.thisMinute.get(normalizeIP(address))?.size ?? 0) >= this.perMinute;
  }

  count(address: string, guess: string): void {
    if (this.areSpent(address) || this.perMinute === Infinity) return;
    const key = normalizeIP(address);
    this.thisMinute.set(
      key,
      (this.thisMinute.get(key) ?? new Set<string>()).add(digest(guess).toString('base64')),
    );
  }
}
