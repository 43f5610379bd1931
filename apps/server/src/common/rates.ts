import { ERRORS, LIMITS, refuse, type Reply } from '@fairground/protocol';
import { normalizeIP } from '@fastify/rate-limit';
import { LRUCache } from 'lru-cache';
import type { Clock } from './clock.ts';
import { QueuesByAddress } from './queues/queues-by-address.ts';

const MINUTE_MS = 60_000;
const BURST_SECONDS = 3;
const REMEMBERED_ADDRESSES = 10_000;
/**
 * Of all the connections that the server can hold: those that may be admitted, and with those that wait to be. HTTP
 * has the rest. An address's players may double its share through their reserves, and still leave room for others.
 */
const SHARES = { admitted: 0.75, withWaiting: 0.85, address: 0.34 };
/** Not `server_full`, after which older clients never connect again. */
const NO_PLACE = refuse('rate_limited', ERRORS.server_full[1]);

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

/** A limit, and whose use of it is meant. */
export interface Budget {
  name: string;
  limit: number;
  address: string;
  /** A player, or a browser that has given the join code. Each has a reserve for when others have spent the budget. */
  holder?: string;
  /** What the holder may use even when others have spent all the reserves. */
  guaranteed?: number;
}

/** Counts what each address, and each holder at it, has used of each budget. */
class Usage {
  private readonly counts = new Map<string, number>();

  of({ name, address }: Budget, holder: string = ''): number {
    return this.counts.get(`${name} ${normalizeIP(address)} ${holder}`) ?? 0;
  }

  /** The reserves of one address add up to no more than its limit, so making more players gains little. */
  hasRoom(budget: Budget): boolean {
    const { limit, holder, guaranteed = 0 } = budget;
    const used = this.of(budget);
    if (used < limit) return true;
    const reserve = used < 2 * limit ? (limit * LIMITS.reservePercent) / 100 : guaranteed;
    return holder !== undefined && this.of(budget, holder) < reserve;
  }

  add(budget: Budget, amount: number): void {
    for (const holder of new Set(['', budget.holder ?? ''])) {
      const key = `${budget.name} ${normalizeIP(budget.address)} ${holder}`;
      const count = this.of(budget, holder) + amount;
      if (count > 0) this.counts.set(key, count);
      else this.counts.delete(key);
    }
  }
}

/** One open connection's place in the limits. */
export interface ConnectionSlot {
  /** Call it once the client has given the join code. Refuses if the server or its address has too many. */
  admit: (playerId?: string) => Reply;
  /** False for a packet that is too much: for this connection, or beyond its own few, for its address. */
  takePacket: Allowance;
  release: () => void;
}

/** Every limit on an address, for all three transports. */
export class Rates {
  private readonly connected = new Usage();
  /** The functions that close the connections that are not yet admitted. */
  private readonly waiting = new QueuesByAddress<() => void>();
  private readonly packets = new LRUCache<string, Allowance>({ max: REMEMBERED_ADDRESSES });
  private admitted = 0;
  private minute = { beganAt: 0, usage: new Usage() };

  constructor(
    private readonly clock: Clock,
    readonly enabled: boolean,
    /** How many connections the server can hold. It applies even with the limits off. */
    private readonly capacity: number = Infinity,
  ) {}

  /** How much of the room for sockets and line clients is taken. 1 is full. */
  get admittedShare(): number {
    return this.admitted / (SHARES.admitted * this.capacity);
  }

  bucket(perSecond: number, burst: number): Allowance {
    return this.enabled ? tokenBucket(this.clock, perSecond, burst) : () => true;
  }

  /** Whether this minute's budget allows one more. It counts nothing. */
  hasRoom(budget: Budget): boolean {
    return this.thisMinute().hasRoom(budget);
  }

  /** Whether this minute's budget allows one more, which is then counted. */
  take(budget: Budget): boolean {
    if (!this.hasRoom(budget)) return false;
    if (this.enabled) this.thisMinute().add(budget, 1);
    return true;
  }

  /** What the address has left of a budget, and the time until that is renewed. */
  left(budget: Budget): { count: number; ms: number } {
    const count = Math.max(0, budget.limit - this.thisMinute().of(budget));
    return { count, ms: this.minute.beganAt + MINUTE_MS - this.clock.elapsed() };
  }

  allowsNewRoom(address: string, playerId?: string): boolean {
    const { newRoomsPerMinute: limit, ownRoomsPerMinute: guaranteed } = LIMITS;
    return this.take({ name: 'rooms', limit, address, holder: playerId, guaranteed });
  }

  /**
   * Until it is admitted, a connection uses none of its address's budgets. If too many wait, the oldest is closed.
   * So people who lack the join code cannot keep out those who have it.
   */
  connect(address: string, close: () => void): ConnectionSlot {
    const limit = Math.min(LIMITS.connectionsPerAddress, Math.floor(SHARES.address * this.capacity));
    const key = normalizeIP(address);
    const queue = this.waiting.add(key, close);
    const [oldest] = queue;
    if (this.enabled && queue.size > LIMITS.connectionsPerAddress) this.dismiss(oldest);
    else if (this.admitted + this.waiting.size > SHARES.withWaiting * this.capacity)
      this.dismiss(this.waiting.firstOfLongest());
    let counted: Budget | undefined;
    const steady = (perSecond: number): Allowance => this.bucket(perSecond, BURST_SECONDS * perSecond);
    const isNoFlood = this.bucket(LIMITS.floodPerSecond, LIMITS.floodBurst);
    const isOwn = steady(LIMITS.ownPacketsPerSecond);
    const isSpare = this.packets.get(key) ?? steady(LIMITS.addressPacketsPerSecond);
    this.packets.set(key, isSpare);
    return {
      takePacket: () => isNoFlood() && (isOwn() || (counted !== undefined && isSpare())),
      admit: (holder) => {
        const open = { name: 'connections', limit, address, holder };
        if (this.admittedShare >= 1) return NO_PLACE;
        if (this.enabled && !this.connected.hasRoom(open)) return refuse('rate_limited');
        const recent = {
          ...open,
          limit: LIMITS.connectionsPerMinute,
          guaranteed: LIMITS.ownConnectionsPerMinute,
        };
        if (!this.take(recent) || !this.waiting.delete(close)) return refuse('rate_limited');
        this.connected.add((counted = open), 1);
        this.admitted++;
        return { ok: true };
      },
      release: () => {
        this.waiting.delete(close);
        if (!counted) return;
        this.connected.add(counted, -1);
        this.admitted--;
      },
    };
  }

  private dismiss(close: (() => void) | undefined): void {
    if (close && this.waiting.delete(close)) close();
  }

  private thisMinute(): Usage {
    const now = this.clock.elapsed();
    if (now - this.minute.beganAt >= MINUTE_MS) this.minute = { beganAt: now, usage: new Usage() };
    return this.minute.usage;
  }
}
