import { canonicalJson, type Game } from '@fairground/engine';
import {
  LIMITS,
  randomId,
  refuse,
  type ErrorCode,
  type JsonObject,
  type Player,
  type Reply,
  type Visibility,
} from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import { randomInt } from 'node:crypto';
import type { Calendar } from '../common/calendar.ts';
import type { Clock } from '../common/clock.ts';
import { isRefusedWrite, StorageError } from '../common/storage-error.ts';
import type { WorkQueue } from '../common/work-queue.ts';
import { restoreMatch } from './parts/match-session.ts';
import { CasualPolicy } from './casual-policy.ts';
import { Room, type RoomSetup } from './room.ts';
import { RunningClock } from './running-clock.ts';
import type { Lease, RoomData, RoomStore, StoredRoom } from './store.ts';
import { interrupt, resume } from './server-commands.ts';
import { TickLoop } from './tick-loop.ts';
import type { Multicast, ViewerState, Viewer } from './viewer.ts';

const PUBLIC_ID_LENGTH = 6;
const RELOAD_EVERY_MS = 1000;
/** After the server has stood still for this long, play resumes with a countdown or a fresh turn. */
const LONG_STALL_MS = 2000;
/** A socket can have rooms from several nodes, whose channels must differ. This many fit in four bytes. */
const CLUSTER_CHANNELS = 2 ** 28;

const PERMANENT_LEASE: Lease = { owner: null, holds: () => true };

type Seated = Reply<{ roomId: string; invite?: string }>;

interface Services {
  games: readonly Game[];
  clock: Clock;
  store: RoomStore;
  multicast: Multicast;
  work: WorkQueue;
  log: Pick<FastifyBaseLogger, 'error'>;
  calendar: Calendar;
  onTick?: (lateMs: number) => void;
  /** The policy for a room that has a `fixture`. */
  contestPolicy: (data: RoomData) => RoomSetup['policy'];
}

interface Choice {
  game: string;
  options: JsonObject;
  visibility: Visibility;
}

interface NewRoom extends Choice {
  inviteOnly: boolean;
  spectating?: boolean;
  origin: RoomData['origin'];
  /** For a tournament's room. */
  members?: RoomData['members'];
  fixture?: RoomData['fixture'];
}

function join(room: Room, viewer: Viewer, invite?: string): Promise<Seated> {
  return room.request('room:join', viewer, { roomId: room.data.id, invite, rejoin: false });
}

/** Puts back a connection that was in the room before it moved to this node. */
export function readmit(room: Room, viewer: Viewer, state: ViewerState): Promise<Reply> {
  if (state.playing) return room.dispatch(resume([[viewer, state]]), viewer);
  return room.request('room:watch', viewer, { roomId: room.data.id });
}

function notifyAll(roomId: string, viewers: Map<Viewer, ViewerState>, code: ErrorCode = 'room_closed'): void {
  for (const viewer of viewers.keys()) viewer.send(['room:notice', { roomId, ...refuse(code).error }]);
}

/** Every open room on this server: it makes them, finds them, and brings them back from storage. */
export class Directory {
  /** Takes the connections of a room that is no longer this server's. For a single server, that means it has closed. */
  onVacated: (roomId: string, viewers: Map<Viewer, ViewerState>) => void = notifyAll;
  /** Rooms that are this server's, but cannot be resumed or cannot be stored. */
  readonly damaged = new Set<string>();
  private readonly rooms = new Map<string, Room>();
  /** Rooms that are being read from storage, or wait for it to work again. */
  private readonly loading = new Map<string, Lease>();
  /** Rooms that have been reloaded after a write that the database refused outright. */
  private readonly refusedOnce = new Set<string>();
  private readonly roomClock: Clock;
  private lease = PERMANENT_LEASE;
  private readonly loop: TickLoop;
  private channels = 0;
  private stopped: ErrorCode | undefined;

  constructor(private readonly services: Services) {
    this.loop = new TickLoop(services.clock, services.onTick);
    this.roomClock = new RunningClock(services.clock, (ms) => {
      if (ms >= LONG_STALL_MS) for (const room of this.all) void room.dispatch(interrupt);
    });
  }

  get all(): Room[] {
    return [...this.rooms.values()];
  }

  find(id: string): Room | undefined {
    return this.rooms.get(id);
  }

  async create(viewer: Viewer, request: NewRoom): Promise<Seated> {
    const allowed = this.maySit(viewer.player);
    const opened = allowed.ok ? this.open(request) : allowed;
    return opened.ok ? join(opened.room, viewer, opened.room.data.invite ?? undefined) : opened;
  }

  /** Opens a room whose members have yet to come, and answers once it is stored. */
  async host(request: NewRoom): Promise<Reply> {
    const opened = this.open(request);
    return opened.ok ? opened.room.dispatch(resume()) : opened;
  }

  /** Whether the player may take one more seat, or has one in this room already. */
  maySit(player: Player | undefined, room?: Room): Reply {
    if (!player) return refuse('token_required');
    if (room?.has(player.id)) return { ok: true };
    const seats = this.all.filter((each) => each.has(player.id)).length;
    return seats < LIMITS.seatsPerPlayer ? { ok: true } : refuse('too_many_rooms');
  }

  /** The longest wait for the same game, options and visibility. People and bots are kept apart. */
  findWaiting(player: Player | undefined, request: Choice): Room | undefined {
    const choice = this.parseChoice(request);
    if (!choice.ok) return undefined;
    const options = canonicalJson(choice.options);
    const kind = player?.bot ? 'bot' : 'person';
    return this.all.find(
      ({ data, wantsPlayers }) =>
        wantsPlayers &&
        data.origin === 'quick' &&
        data.visibility === request.visibility &&
        data.spectating &&
        data.game === choice.game.id &&
        data.members.every((member) => member.kind === kind) &&
        !data.removed.includes(player?.id ?? '') &&
        canonicalJson(data.options) === options,
    );
  }

  /** Joins somebody who waits, or else starts a wait. */
  async quickMatch(viewer: Viewer, request: Choice): Promise<Seated> {
    const waiting = this.findWaiting(viewer.player, request);
    if (!waiting) return this.create(viewer, { ...request, inviteOnly: false, origin: 'quick' });
    const allowed = this.maySit(viewer.player, waiting);
    return allowed.ok ? join(waiting, viewer) : allowed;
  }

  /** The connection is gone. */
  drop(viewer: Viewer): void {
    for (const id of viewer.rooms) this.rooms.get(id)?.drop(viewer);
  }

  /** Brings back the rooms that were open when the server last stopped. */
  async recover(): Promise<void> {
    const ids = await this.services.store.openRoomIds();
    await Promise.all(ids.map((id) => this.load(id, this.lease)));
  }

  /** Takes over a room whose node is gone, unless another node gets there first. */
  adopt(id: string, orphanedAt: number): Promise<void> {
    return this.load(id, this.lease, orphanedAt);
  }

  /** Gives up every room of the last lease. */
  beginLease(lease: Lease): void {
    this.lease = lease;
    this.damaged.clear();
    for (const id of [...this.rooms.keys()]) this.vacate(id);
  }

  async stop(): Promise<void> {
    const reason = (this.stopped = this.lease.owner === null ? 'shutting_down' : 'room_moving');
    await Promise.all(this.all.map((room) => room.stop(reason)));
  }

  private open(request: NewRoom): Reply<{ room: Room }> {
    const choice = this.parseChoice(request);
    if (!choice.ok) return choice;
    if (this.stopped) return refuse(this.stopped);
    if (!this.lease.holds()) return refuse('storage_unavailable');
    if (this.rooms.size >= LIMITS.rooms) return refuse('server_full');

    const { visibility, origin } = request;
    const createdAt = this.services.clock.now();
    const data: RoomData = {
      id: this.newId(visibility),
      game: choice.game.id,
      options: choice.options,
      visibility,
      origin,
      invite: request.inviteOnly ? randomId() : null,
      spectating: request.spectating ?? true,
      createdAt,
      members: request.members ?? [],
      fixture: request.fixture,
      lineup: [],
      removed: [],
      pausedByPlayer: false,
      keepLayout: false,
      restarted: false,
      matchId: '',
      matchBeganAt: createdAt,
    };
    const room = new Room(this.setupFor(data, choice.game, 1));
    this.rooms.set(data.id, room);
    return { ok: true, room };
  }

  private parseChoice(choice: Choice): Reply<{ game: Game; options: JsonObject }> {
    const game = this.services.games.findLast(({ id }) => id === choice.game);
    if (!game) return refuse('invalid_request', 'game: this server does not have it');
    const options = game.parseOptions(choice.options);
    return options.ok ? { ok: true, game, options: options.value } : options;
  }

  private newId(visibility: Visibility): string {
    const id = visibility === 'public' ? randomId(PUBLIC_ID_LENGTH) : randomId();
    return this.rooms.has(id) ? this.newId(visibility) : id;
  }

  private revive({ data, epoch, match, accepted }: StoredRoom): Promise<Reply> {
    const versions = this.services.games.filter(({ id }) => id === data.game);
    const rules = versions.find(({ version }) => version === match.header.rulesVersion);
    if (!rules)
      throw new Error(`There are no rules for ${data.game} at version ${match.header.rulesVersion}`);
    const setup = this.setupFor(data, versions.at(-1) ?? rules, epoch);
    const room = new Room({ ...setup, restored: restoreMatch(rules, match), accepted });
    const replaced = this.rooms.get(data.id);
    this.rooms.set(data.id, room);
    return room.dispatch(resume(replaced?.abandon()));
  }

  private vacate(id: string): void {
    const room = this.rooms.get(id);
    this.forget(id);
    if (room) this.onVacated(id, room.abandon());
  }

  /** Resolves after the first try, and goes on trying until storage works again. */
  private async load(id: string, lease: Lease, orphanedAt?: number): Promise<void> {
    const { store, clock, log } = this.services;
    const isWanted = (): boolean => !this.stopped && lease.holds();
    // A second claim would raise the epoch under the room that the first brings back.
    if (this.loading.get(id) === lease || !isWanted()) return;
    this.loading.set(id, lease);
    const finish = (): void => void (this.loading.get(id) === lease && this.loading.delete(id));
    let stored: StoredRoom | undefined;
    try {
      stored = await store.claim(id, lease.owner, orphanedAt);
      if (isWanted() && stored) await this.revive(stored);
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
    this.refusedOnce.delete(id);
  }

  private setupFor(data: RoomData, game: Game, epoch: number): RoomSetup {
    const { clock, calendar, store, multicast, log } = this.services;
    const { lease } = this;
    // An unlisted room's id is a secret.
    const about = { game: game.id, room: data.visibility === 'public' ? data.id : undefined };
    return {
      data,
      policy: data.fixture ? this.services.contestPolicy(data) : new CasualPolicy(),
      epoch,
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
      onCrashed: (error) => log.error({ ...about, err: error }, 'A room was closed by an error'),
      onStorageFailed: (error) => {
        if (isRefusedWrite(error) && this.refusedOnce.has(data.id)) {
          log.error({ ...about, err: error }, 'A room cannot be saved, and is left as it was last stored');
          return this.setAside(data.id, { data, epoch });
        }
        if (isRefusedWrite(error)) this.refusedOnce.add(data.id);
        log.error({ ...about, err: error }, 'A room could not be saved, and will reload');
        clock.after(RELOAD_EVERY_MS, () => void this.load(data.id, lease));
      },
    };
  }
}
