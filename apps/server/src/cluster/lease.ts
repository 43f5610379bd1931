import type { Clock } from '../common/clock.ts';
import type { Lease } from '../rooms/store.ts';
import {
  deleteLease,
  deleteUnlockedLeases,
  insertLease,
  LEASE_MS,
  newLeaseId,
  readLeases,
  renewLease,
  type LeaseRow,
} from './lease-queries.ts';
import type { Database, Db } from '../db/tables.ts';
import type { Load, Membership, NodeHealth } from './membership.ts';

/** A node stops this long before others may take over, in case its clock runs slow. */
const MARGIN_MS = 250;

class TimedLease implements Lease {
  private lapsed = false;

  constructor(
    readonly owner: string,
    private readonly clock: Clock,
    private askedAt: number,
  ) {}

  holds(): boolean {
    this.lapsed ||= this.clock.elapsed() - this.askedAt >= LEASE_MS - MARGIN_MS;
    return !this.lapsed;
  }

  /** The lease is timed from when it was asked for, which is before the database read its own clock. */
  extend(askedAt: number): void {
    if (this.holds()) this.askedAt = askedAt;
  }

  end(): void {
    this.lapsed = true;
  }
}

/**
 * Holds this node's one lease, takes a new one when that has lapsed, and knows who else has one.
 *
 * It also ends the leases of nodes whose lock is gone, which have most likely been killed. If one lives after all, it
 * finds out at its next renewal. Until then it stores nothing in a room that has been claimed, since commits are fenced.
 */
export class LeaseKeeper implements Membership {
  private current: TimedLease;
  private rows: LeaseRow[] = [];
  private readonly startedAt: number;
  private readonly db: Db;
  private readonly lockKey: number;
  private lockLostAt = -Infinity;

  constructor(
    private readonly self: string,
    { urgent, processLock }: Database,
    private readonly clock: Clock,
    private readonly load: () => Load,
  ) {
    if (!processLock) throw new Error('Only PostgreSQL has a cluster');
    this.db = urgent;
    this.lockKey = processLock.key;
    processLock.losses.add(() => (this.lockLostAt = clock.elapsed()));
    this.current = new TimedLease(newLeaseId(this.lockKey), clock, -Infinity);
    this.startedAt = clock.now();
  }

  get lease(): Lease {
    return this.current;
  }

  /** The oldest first. */
  get nodeIds(): string[] {
    return this.rows.map(({ node }) => node);
  }

  get isLeader(): boolean {
    return this.current.holds() && this.rows[0]?.lease === this.current.owner;
  }

  async nodes(): Promise<NodeHealth[]> {
    return (await readLeases(this.db)).map(({ node, started_at, rooms, sockets }, place) => ({
      id: node,
      // Only a date can be shared between machines.
      uptimeMs: Math.max(0, this.clock.now() - started_at),
      rooms,
      sockets,
      leader: place === 0,
      self: node === this.self,
    }));
  }

  async renew(): Promise<void> {
    const { db, clock, current: lease } = this;
    const askedAt = clock.elapsed();
    if (!lease.holds()) {
      const next = new TimedLease(newLeaseId(this.lockKey), clock, askedAt);
      const row = { lease: next.owner, node: this.self, started_at: this.startedAt, ...this.load() };
      await insertLease(db, row);
      this.current = next;
    } else if (await renewLease(db, { lease: lease.owner, ...this.load() })) lease.extend(askedAt);
    else lease.end();
    // Whatever cost this node its lock, such as a restart of PostgreSQL, the others get time to take theirs again.
    if (askedAt - this.lockLostAt > LEASE_MS) await deleteUnlockedLeases(db, this.lockKey);
    this.rows = await readLeases(db);
  }

  async release(): Promise<void> {
    this.current.end();
    await deleteLease(this.db, this.current.owner);
  }
}
