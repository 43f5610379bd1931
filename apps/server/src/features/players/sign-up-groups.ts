import { randomId } from '@fairground/protocol';
import { normalizeIP } from '@fastify/rate-limit';
import type { Clock } from '../../common/clock.ts';

const HOUR_MS = 3_600_000;

/**
 * Gives one random id to all who sign up from one address within an hour. Retention can then weigh a script's many
 * players as one producer, though no address is ever stored.
 */
export class SignUpGroups {
  /** By address, the oldest first. */
  private readonly groups = new Map<string, { id: string; beganAt: number }>();

  constructor(private readonly clock: Clock) {}

  of(address: string): string {
    const now = this.clock.elapsed();
    for (const [key, { beganAt }] of this.groups) {
      if (now - beganAt < HOUR_MS) break;
      this.groups.delete(key);
    }
    const key = normalizeIP(address);
    const group = this.groups.get(key) ?? { id: randomId(), beganAt: now };
    this.groups.set(key, group);
    return group.id;
  }
}
