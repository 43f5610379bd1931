import { randomId } from '@fairground/protocol';
import { normalizeIP } from '@fastify/rate-limit';
import { LRUCache } from 'lru-cache';
import type { Clock } from '../../common/clock.ts';

const HOUR_MS = 3_600_000;
const MAX_ADDRESSES = 10_000;

/**
 * Gives one random id to all who sign up from one address within an hour. Retention can then weigh a script's many
 * players as one producer, though no address is ever stored.
 */
export class SignUpGroups {
  private readonly byAddress: LRUCache<string, string>;

  constructor(clock: Clock) {
    // The cache takes a start time of 0 for "never expires".
    const perf = { now: () => clock.elapsed() + 1 };
    this.byAddress = new LRUCache({ max: MAX_ADDRESSES, ttl: HOUR_MS, ttlResolution: 0, perf });
  }

  of(address: string): string {
    const key = normalizeIP(address);
    const id = this.byAddress.get(key) ?? randomId();
    this.byAddress.set(key, id, { noUpdateTTL: true });
    return id;
  }
}
