import { LIMITS } from '@fairground/protocol';
import { normalizeIP } from '@fastify/rate-limit';
import type { Clock } from './clock.ts';

const MINUTE_MS = 60_000;

/** Says whether one more is allowed now, and counts it if so. */
export type Allowance = () => boolean;

export function tokenBucket(clock: Clock, perSecond: number, burst: number): Allowance {
  let tokens = burst;
  let filledAt = clock.elapsed();
  return () => {
    const now = clock.elapsed();
    tokens = Math.min(burst, tokens + ((now - filledAt) / 1000) * perSecond);
    filledAt = now;
    if (tokens < 1) return false;
    tokens--;
    return true;
  };
}

/** The rate limits of sockets and the line port, which Fastify's hooks never see. */
export class Rates {
  private readonly open = new Map<string, number>();
  private readonly thisMinute = new Map<string, number>();
  private minuteBeganAt = 0;

  constructor(
    private readonly clock: Clock,
    private readonly enabled: boolean,
  ) {}

  bucket(perSecond: number, burst: number): Allowance {
    return this.enabled ? tokenBucket(this.clock, perSecond, burst) : () => true;
  }

  /** Counts a connection until the returned function is called. Undefined if the address has had too many. */
  admit(address: string): (() => void) | undefined {
    const key = normalizeIP(address);
    const count = this.open.get(key) ?? 0;
    if (this.enabled && count >= LIMITS.connectionsPerAddress) return undefined;
    if (!this.countThisMinute(`connection ${key}`, LIMITS.connectionsPerMinute)) return undefined;
    this.open.set(key, count + 1);
    return () => {
      const left = (this.open.get(key) ?? 1) - 1;
      if (left > 0) this.open.set(key, left);
      else this.open.delete(key);
    };
  }

  allowsNewRoom(address: string): boolean {
    return this.countThisMinute(`room ${normalizeIP(address)}`, LIMITS.newRoomsPerMinute);
  }

  private countThisMinute(key: string, limit: number): boolean {
    if (this.clock.elapsed() - this.minuteBeganAt >= MINUTE_MS) {
      this.minuteBeganAt = this.clock.elapsed();
      this.thisMinute.clear();
    }
    const count = (this.thisMinute.get(key) ?? 0) + 1;
    this.thisMinute.set(key, count);
    return !this.enabled || count <= limit;
  }
}
