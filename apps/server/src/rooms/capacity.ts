import { LIMITS, refuse, type Reply } from '@fairground/protocol';
import type { Clock } from '../common/clock.ts';
import { DONE } from './command.ts';
import type { OpenRoom, RoomCost } from './open-room.ts';
import type { TickLoop } from './tick-loop.ts';

const MEASURE_EVERY_MS = 500;
/** The share of the main thread that ticks may take. Keys, storage and requests need the rest. */
const TICK_BUDGET = 0.7;
/** An address's share of the ticks holds only beyond this many real-time rooms, which a school may well have. */
const CLASS_ROOMS = 300;
/** Unattended rooms may keep the lesser of this share of the rooms' memory, and these bytes. */
const UNATTENDED = { share: 0.1, bytes: 32_000_000 };
/** Those who are already playing may go on, or come back, until the server is this much fuller than newcomers find it. */
const PLAYING_MARGIN = 0.2;

/** For each of the things that rooms take, the share that is in use. At 1 the server is full. */
export interface Fullness {
  ticks: number;
  memory: number;
  rooms: number;
}

/** Who wants something, and what it would add. */
export interface Demand extends Partial<RoomCost> {
  playerIds: string[];
  address: string | undefined;
  /** `room` opens one. `entry` takes an open one into use. `play` is for one who has a seat there. */
  kind: 'room' | 'entry' | 'play';
}

export interface RoomsByUse {
  inUse: OpenRoom[];
  others: OpenRoom[];
}

export interface CapacitySettings {
  /** For all rooms together. */
  bytes: number;
  /** False for a load test: then players and addresses have no shares, and ticks no budget. */
  hasShares: boolean;
}

class Use {
  rooms = 0;
  bytes = 0;
  ticking = 0;

  add(rooms: number, { bytes = 0, mayTick = false }: Partial<RoomCost>): void {
    this.rooms += rooms;
    this.bytes += bytes;
    this.ticking += Number(mayTick);
  }
}

/** Knows what the rooms take of the server, and says no to more before those who are playing would notice. */
export class Capacity {
  private total = new Use();
  private readonly byAddress = new Map<string | undefined, Use>();
  /** The rooms that each player has in use. */
  private readonly byPlayer = new Map<string, number>();
  private measuredAt = -Infinity;

  constructor(
    private readonly settings: CapacitySettings,
    private readonly clock: Clock,
    private readonly loop: TickLoop,
    /** Unloads unattended rooms until they take no more than this. */
    private readonly trim: (unattendedBytes: number) => RoomsByUse,
  ) {}

  fullness(): Fullness {
    this.measure();
    const { size, busyShare, roomShare } = this.loop;
    return {
      ticks: (busyShare + roomShare * Math.max(0, this.total.ticking - size)) / TICK_BUDGET,
      memory: this.total.bytes / this.settings.bytes,
      rooms: this.total.rooms / LIMITS.rooms,
    };
  }

  /** Counts the demand if it is allowed. Players with several rooms are refused first, and then the busiest address. */
  admit(demand: Demand): Reply {
    const { playerIds, kind } = demand;
    const { ticks, memory, rooms } = this.fullness();
    const use = this.useOf(demand.address);
    const { hasShares, bytes } = this.settings;
    const isHeavy =
      hasShares && playerIds.every((id) => (this.byPlayer.get(id) ?? 0) >= LIMITS.ordinaryRooms);
    const addressShare = hasShares ? LIMITS.addressPercent / 100 : 1;
    const addressBytes = hasShares ? Math.min(addressShare * bytes, LIMITS.addressRoomBytes) : bytes;
    const addressTicks = use.ticking < CLASS_ROOMS ? 0 : (ticks * use.ticking) / this.total.ticking;
    const limit = (isHeavy ? LIMITS.heavyPlayerPercent / 100 : 1) + (kind === 'play' ? PLAYING_MARGIN : 0);
    // A room that is only stored costs little, so heavy players may have most of those.
    const roomsLimit = isHeavy ? (1 + limit) / 2 : 1;
    const isFull =
      (demand.bytes !== undefined && Math.max(memory, use.bytes / addressBytes) >= limit) ||
      (demand.mayTick === true && hasShares && Math.max(ticks, addressTicks / addressShare) >= limit) ||
      (kind === 'room' && Math.max(rooms, use.rooms / LIMITS.rooms / addressShare) >= roomsLimit);
    // Clients try again by themselves after `rate_limited`, and so keep their seats.
    if (isFull)
      return kind === 'play'
        ? refuse('rate_limited', refuse('server_full').error.message)
        : refuse('server_full');

    this.count(demand.address, Number(kind === 'room'), demand);
    if (demand.bytes) for (const id of playerIds) this.countRoomOf(id);
    return DONE;
  }

  /** Does nothing if it was done just now. */
  measure(): void {
    const now = this.clock.elapsed();
    if (now - this.measuredAt < MEASURE_EVERY_MS) return;
    this.measuredAt = now;
    this.total = new Use();
    this.byAddress.clear();
    this.byPlayer.clear();
    const { inUse, others } = this.trim(Math.min(UNATTENDED.share * this.settings.bytes, UNATTENDED.bytes));
    for (const { address } of others) this.count(address, 1, {});
    for (const { address, cost, data, isMatchOver } of inUse) {
      this.count(address, 1, cost);
      // A contest's room stays for a while after its match, and its players cannot help that.
      if (!data.fixture || !isMatchOver) for (const { playerId } of data.members) this.countRoomOf(playerId);
    }
    // Slow motion would be an advantage in a contest.
    for (const room of this.settings.hasShares ? inUse : [])
      room.isHeavy =
        !room.data.fixture &&
        room.data.members.every(({ playerId }) => (this.byPlayer.get(playerId) ?? 0) > LIMITS.ordinaryRooms);
  }

  private count(address: string | undefined, rooms: number, cost: Partial<RoomCost>): void {
    this.total.add(rooms, cost);
    this.useOf(address).add(rooms, cost);
  }

  private countRoomOf(playerId: string): void {
    this.byPlayer.set(playerId, (this.byPlayer.get(playerId) ?? 0) + 1);
  }

  private useOf(address: string | undefined): Use {
    const use = this.byAddress.get(address) ?? new Use();
    this.byAddress.set(address, use);
    return use;
  }
}
