import { RulesError, type Game, type RulesSource } from '@fairground/engine';
import { refuse, type ErrorCode, type Reply } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import { randomInt } from 'node:crypto';
import type { Calendar } from '../common/calendar.ts';
import type { Clock } from '../common/clock.ts';
import { createQueue } from '../common/queues/queue.ts';
import { isRefusedWrite, StorageError } from '../common/storage-error.ts';
import type { Lane, WorkQueue } from '../common/queues/work-queue.ts';
import { Capacity, type CapacitySettings, type Demand, type Fullness, type RoomsByUse } from './capacity.ts';
import { costOf, UnloadedRoom, type Carried, type OpenRoom, type RoomFacts } from './open-room.ts';
import { restoreMatch, type RestoredMatch } from './parts/match-session.ts';
import { refuseFailedGame } from './command.ts';
import { CasualPolicy } from './policies/casual-policy.ts';
import { PartyPolicy } from './policies/party-policy.ts';
import { Room, type RoomSetup } from './room.ts';
import { RunningClock } from './running-clock.ts';
import type { Lease, RoomData, RoomStore, StoredRoom, StoredRoomData } from './store.ts';
import { interrupt, resume } from './server-commands.ts';
import { TickLoop } from './tick-loop.ts';
import type { Multicast, ViewerState, Viewer } from './viewer.ts';

const RELOAD_EVERY_MS = 1000;
/** A start waits this long for its rooms. The rest are loaded while it serves, and at once if they are asked for. */
export const RECOVERY_WAIT_MS = 400;
const LOADS_AT_ONCE = 4;
/** After the server has stood still for this long, play resumes with a countdown or a fresh turn. */
const LONG_STALL_MS = 2000;
/** A socket can have rooms from several nodes, whose channels must differ. This many fit in four bytes. */
const CLUSTER_CHANNELS = 2 ** 28;

const PERMANENT_LEASE: Lease = { owner: null, holds: () => true };

interface Services {
  games: RulesSource;
  clock: Clock;
  store: RoomStore;
  multicast: Multicast;
  work: WorkQueue;
  capacity: CapacitySettings;
  log: Pick<FastifyBaseLogger, 'error'>;
  calendar: Calendar;
  onTick?: (lateMs: number) => void;
  /** A match of an installed game was broken off. */
  onGameFailed?: (game: Game, error: RulesError) => void;
  /** The policy for a room that has a `fixture`. */
  contestPolicy: (data: RoomData) => RoomSetup['policy'];
}

/** Puts back a connection that was in the room before it moved to this node. */
export function readmit(room: Room, viewer: Viewer, state: ViewerState): Promise<Reply> {
  if (state.playing) return room.dispatch(resume([[viewer, state]]), viewer);
  return room.request('room:watch', viewer, { roomId: room.data.id });
}

function notifyAll(roomId: string, viewers: Map<Viewer, ViewerState>, code: ErrorCode = 'room_closed'): void {
  for (const viewer of viewers.keys()) viewer.send(['room:notice', { roomId, ...refuse(code).error }]);
}

/** Every open room on this server: it finds them, unloads them, and brings them back from storage. */
export class Directory {
  /** Takes the connections of a room that is no longer this server's. For a single server, that means it has closed. */
  onVacated: (roomId: string, viewers: Map<Viewer, ViewerState>) => void = notifyAll;
  /** Rooms that are this server's, but cannot be resumed or cannot be stored. */
  readonly damaged = new Set<string>();
  readonly capacity: Capacity;
  /** For work that is no one room's, and no one viewer's. */
  readonly lane: Lane;
  private readonly rooms = new Map<string, Room>();
  private readonly unloaded = new Map<string, UnloadedRoom>();
  /** Rooms that are being read from storage, or wait for it to work again. */
  private readonly loading = new Map<string, { lease: Lease; firstTry: Promise<void> }>();
  /** Rooms that have been reloaded after a write that the database refused outright. */
  private readonly refusedOnce = new Set<string>();
  private readonly roomClock: Clock;
  private lease = PERMANENT_LEASE;
  private readonly loop: TickLoop;
  private readonly preparing = new Map<string, Promise<unknown>>();
  private readonly inTurn = createQueue();
  private channels = 0;
  private stopped: ErrorCode | undefined;

  constructor(readonly services: Services) {
    this.loop = new TickLoop(services.clock, (lateMs) => {
      services.onTick?.(lateMs);
      if (this.loop.isStrained) this.capacity.measure();
    });
    this.roomClock = new RunningClock(services.clock, (ms) => {
      if (ms < LONG_STALL_MS) return;
      for (const room of this.all) if (!room.isUnattended) void room.dispatch(interrupt);
    });
    this.lane = services.work.lane();
    this.capacity = new Capacity(services.capacity, services.clock, this.loop, (bytes) => this.trim(bytes));
  }

  /** The rooms that are in memory. */
  get all(): Room[] {
    return [...this.rooms.values()];
  }

  get open(): OpenRoom[] {
    return [...this.unloaded.values(), ...this.rooms.values()];
  }

  fullness(): Fullness {
    return this.capacity.fullness();
  }

  /** Finds a room only if it is in memory. */
  find(id: string): Room | undefined {
    return this.rooms.get(id);
  }

  findOpen(id: string): OpenRoom | undefined {
    return this.rooms.get(id) ?? this.unloaded.get(id);
  }

  isInUse({ isUnattended, data }: OpenRoom): boolean {
    return !isUnattended || this.preparing.has(data.id);
  }

  /**
   * What a request for a room must wait for, if anything: for it to be loaded, or before a move, for its house to go
   * through a restored match. All who wait share one promise, and so keep their order.
   */
  prepare(id: string, isMove: boolean): Promise<unknown> | undefined {
    const known = this.preparing.get(id);
    if (known) return known;
    const work = this.unloaded.has(id) ? this.load(id, this.lease) : isMove && this.find(id)?.catchUpHouse();
    if (!work) return undefined;
    const done = work.finally(() => this.preparing.delete(id));
    this.preparing.set(id, done);
    return done;
  }

  /** Opens a new room, if the server can afford it. */
  add(data: RoomData, game: Game, user: Pick<Demand, 'playerIds' | 'address'>): Reply<{ room: Room }> {
    if (this.stopped) return refuse(this.stopped);
    if (!this.lease.holds()) return refuse('storage_unavailable');
    const admitted = this.capacity.admit({
      kind: 'room',
      ...user,
      ...costOf(game, game.houseBytes(data.options)),
    });
    if (!admitted.ok) return admitted;
    try {
      const room = new Room(this.setupFor(data, game, 1));
      room.address = user.address;
      this.rooms.set(data.id, room);
      return { ok: true, room };
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      this.services.onGameFailed?.(game, error);
      return refuseFailedGame(error);
    }
  }

  /** The connection is gone. */
  drop(viewer: Viewer): void {
    for (const id of viewer.rooms) this.rooms.get(id)?.drop(viewer);
  }

  /** Brings back the rooms that were open when the server last stopped. */
  async recover(): Promise<void> {
    const { store, clock } = this.services;
    // Those in which somebody waits for somebody else go first, and then the newest.
    const rank = ({ data }: StoredRoomData): number =>
      !data || data.fixture || data.members.length > 1 ? Number.MAX_SAFE_INTEGER : data.matchBeganAt;
    const stored = (await store.openRooms()).sort((a, b) => rank(b) - rank(a));
    const left = stored
      .map(({ id, data }) => {
        const chosen = data && this.services.games.choose(data);
        if (!data || !chosen?.ok) return { id, room: undefined };
        const cost = costOf(chosen.game, chosen.game.houseBytes(chosen.options));
        return { id, room: this.keepUnloaded({ data, cost, address: undefined, summary: undefined }) };
      })
      .values();
    const loadAll = async (): Promise<void> => {
      for (const { id, room } of left) {
        // It may have been asked for before its turn.
        if (this.unloaded.get(id) === room) await this.load(id, this.lease);
        this.capacity.measure();
      }
    };
    const loaded = Promise.all(Array.from({ length: LOADS_AT_ONCE }, loadAll));
    await new Promise<void>((resolve) => {
      const cancel = clock.after(RECOVERY_WAIT_MS, resolve);
      void loaded.then(cancel).then(resolve);
    });
  }

  /** Takes over a room whose node is gone, unless another node gets there first. */
  adopt(id: string, orphanedAt: number): Promise<void> {
    return this.load(id, this.lease, orphanedAt).then(() => this.capacity.measure());
  }

  /** Gives up every room of the last lease. */
  beginLease(lease: Lease): void {
    this.lease = lease;
    this.damaged.clear();
    for (const { data } of this.open) this.vacate(data.id);
  }

  async stop(): Promise<void> {
    const reason = (this.stopped = this.lease.owner === null ? 'shutting_down' : 'room_moving');
    const unloaded = [...this.unloaded.values()];
    for (const room of unloaded) room.cancelTimer?.();
    await Promise.all([
      ...this.all.map((room) => room.stop(reason)),
      ...unloaded.map(({ stored }) => stored),
    ]);
  }

  /** Unloads the rooms that have been unattended for longest, until the rest take no more than these bytes. */
  private trim(allowedBytes: number): RoomsByUse {
    const rooms: RoomsByUse = { inUse: [], others: [] };
    for (const room of this.open) (this.isInUse(room) ? rooms.inUse : rooms.others).push(room);
    const unattended = this.stopped ? [] : rooms.others.filter((room) => room instanceof Room);
    let excess = unattended.reduce((sum, { cost }) => sum + cost.bytes, -allowedBytes);
    if (excess > 0) unattended.sort((a, b) => a.lastActiveAt - b.lastActiveAt);
    for (const room of unattended) {
      if (excess <= 0) break;
      excess -= room.cost.bytes;
      this.lane.post(() => this.isInUse(room) || this.unload(room));
    }
    return rooms;
  }

  private unload(room: Room): void {
    const { carried, data } = room;
    if (!carried) return;
    const unloaded = this.keepUnloaded(room, carried);
    this.rooms.delete(data.id);
    unloaded.stored = room.stop('room_moving');
    const waitMs = Math.ceil(Math.min(...carried.dueTimes.values()) - this.roomClock.elapsed());
    unloaded.cancelTimer = this.roomClock.after(Math.max(0, waitMs), () => void unloaded.dispatch(resume()));
  }

  private keepUnloaded(was: RoomFacts, carried?: Carried): UnloadedRoom {
    const { id } = was.data;
    // One at a time, since a single rename can ask for fifty rooms.
    const dispatch: OpenRoom['dispatch'] = (command) =>
      this.inTurn(async () => {
        if (this.unloaded.has(id)) await this.load(id, this.lease);
        const reply = await (this.find(id)?.dispatch(command) ?? refuse('storage_unavailable'));
        this.capacity.measure();
        return reply;
      });
    const room = new UnloadedRoom(was, dispatch, carried);
    this.unloaded.set(id, room);
    return room;
  }

  private async restore({ data, match }: StoredRoom): Promise<RestoredMatch> {
    const { games, work } = this.services;
    await Promise.all([games.load?.(match.header), games.load?.(data)]);
    const rules = games.rulesOf(match.header);
    if (!rules)
      throw new Error(`There are no rules for ${data.game} at version ${match.header.rulesVersion}`);
    return work.lane().runSteps(restoreMatch(rules, match));
  }

  private revive({ data, epoch, accepted }: StoredRoom, restored: RestoredMatch): Promise<Reply> {
    const [replaced, unloaded] = [this.rooms.get(data.id), this.unloaded.get(data.id)];
    const room = new Room({
      ...this.setupFor(data, restored.match.game, epoch),
      restored,
      accepted,
      carried: unloaded?.carried,
    });
    room.address = (replaced ?? unloaded)?.address;
    unloaded?.cancelTimer?.();
    this.unloaded.delete(data.id);
    this.rooms.set(data.id, room);
    return room.dispatch(resume(replaced?.abandon()));
  }

  private vacate(id: string): void {
    const room = this.rooms.get(id);
    this.forget(id);
    if (room) this.onVacated(id, room.abandon());
  }

  /** Resolves after the first try, and goes on trying until storage works again. */
  private load(id: string, lease: Lease, orphanedAt?: number): Promise<void> {
    // A second claim would raise the epoch under the room that the first brings back.
    const current = this.loading.get(id);
    if (current?.lease === lease) return current.firstTry;
    if (this.stopped || !lease.holds()) return Promise.resolve();
    const firstTry = this.tryToLoad(id, lease, orphanedAt);
    this.loading.set(id, { lease, firstTry });
    return firstTry;
  }

  private async tryToLoad(id: string, lease: Lease, orphanedAt?: number): Promise<void> {
    const { store, clock, log } = this.services;
    const isWanted = (): boolean => !this.stopped && lease.holds();
    const finish = (): void => void (this.loading.get(id)?.lease === lease && this.loading.delete(id));
    let stored: StoredRoom | undefined;
    try {
      await this.unloaded.get(id)?.stored;
      stored = await store.claim(id, lease.owner, orphanedAt);
      const restored = stored && (await this.restore(stored));
      if (isWanted() && stored && restored) await this.revive(stored, restored);
      else if (isWanted()) this.vacate(id);
    } catch (error) {
      if (error instanceof StorageError) {
        return void clock.after(RELOAD_EVERY_MS, () => {
          finish();
          void this.load(id, lease, orphanedAt);
        });
      }
      log.error({ err: error }, 'A stored room cannot be resumed, and is left as it is');
      this.setAside(id, stored);
    }
    finish();
  }

  /** The room stays stored until the admin closes it. A contest cannot wait for that, and plays the match again. */
  private setAside(id: string, stored: Pick<StoredRoom, 'data' | 'epoch'> | undefined): void {
    const room = this.rooms.get(id);
    this.forget(id);
    this.damaged.add(id);
    if (room) notifyAll(id, room.abandon(), 'room_failed');
    if (!stored?.data.fixture) return;
    const fence = { roomId: id, epoch: stored.epoch, isNew: false, owner: this.lease.owner };
    this.services.store.commit([{ type: 'roomClosed', id }], fence).then(
      () => this.damaged.delete(id),
      (error: unknown) => this.services.log.error({ err: error }, 'A damaged room could not be closed'),
    );
  }

  private forget(id: string): void {
    this.rooms.delete(id);
    this.unloaded.get(id)?.cancelTimer?.();
    this.unloaded.delete(id);
    this.refusedOnce.delete(id);
  }

  private setupFor(data: RoomData, game: Game, epoch: number): RoomSetup {
    const { games, clock, calendar, store, multicast, log } = this.services;
    const { lease } = this;
    // An unlisted room's id is a secret.
    const about = { game: game.id, room: data.visibility === 'public' ? data.id : undefined };
    return {
      data,
      policy: data.fixture
        ? this.services.contestPolicy(data)
        : game.party
          ? new PartyPolicy()
          : new CasualPolicy(),
      epoch,
      games,
      game,
      channel: lease.owner === null ? ++this.channels : randomInt(CLUSTER_CHANNELS),
      lease,
      clock: this.roomClock,
      store,
      loop: this.loop,
      lane: this.services.work.lane(),
      multicast,
      calendar,
      onClosed: () => this.forget(data.id),
      onCrashed: (error, played) => {
        if (error instanceof RulesError) this.services.onGameFailed?.(played, error);
        else log.error({ ...about, err: error }, 'A room was closed by an error');
      },
      onStorageFailed: (error) => {
        if (isRefusedWrite(error) && this.refusedOnce.has(data.id)) {
          log.error({ ...about, err: error }, 'A room cannot be saved, and is left as it was last stored');
          return this.setAside(data.id, { data, epoch });
        }
        if (isRefusedWrite(error)) this.refusedOnce.add(data.id);
        log.error({ ...about, err: error }, 'A room could not be saved, and will reload');
        // If it failed as it was being unloaded, a request may have loaded it by then.
        clock.after(RELOAD_EVERY_MS, () => {
          const room = this.find(data.id);
          if (!room || room.halted) void this.load(data.id, lease);
        });
      },
    };
  }
}
