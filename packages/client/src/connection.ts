import type { z } from 'zod';
import { retryWhileBusy } from './busy.ts';
import { Link, type ConnectOptions, type Status } from './link.ts';
import {
  CONNECTION_EVENTS,
  FrameDecoder,
  Listeners,
  parseOrRefuse,
  refuseLocally,
  type Call,
  type ErrorBody,
  type GameSpec,
  type Player,
  type Refusal,
  type Reply,
  type RequestAck,
  type RequestInput,
  type RoomPage,
  type ServerEvent,
  type ServerEventName,
  type Snapshot,
  type Visibility,
} from '@fairground/protocol';
import { Room } from './room.ts';
import type { SnapshotSchemas } from './snapshot-schemas.ts';

/** How long entering a room waits for the connection. */
const ENTER_WAIT_MS = 15_000;

const EVENT_SCHEMAS: { [Name in ServerEventName]: z.ZodType<ServerEvent<Name>> } = CONNECTION_EVENTS;

type Entered<Spec extends GameSpec> = Promise<Reply<{ room: Room<Spec> }>>;
type OptionsOf<Spec extends GameSpec, Id> = z.input<(Spec & { id: Id })['options']>;
type EnterRequest = 'room:create' | 'room:quick' | 'room:join' | 'room:watch' | 'game:try';

function packageOf(payload: unknown): string | undefined {
  const hash: unknown = Reflect.get(Object(payload), 'package');
  return typeof hash === 'string' ? hash : undefined;
}

/** One player's, or one spectator's, live connection to an arcade. All that arrives is parsed first. */
export class Connection<Spec extends GameSpec = GameSpec> {
  readonly statuses: Listeners<Status>;
  /** Errors that belong to no request: refused input, and messages that failed their schema. */
  readonly errors = new Listeners<ErrorBody>();
  /** The connection's own player, when another device or the admin changes the name. */
  readonly renames = new Listeners<Player>();
  /** @internal */
  readonly link: Link;
  private readonly rooms = new Map<string, Room<Spec>>();
  private readonly hall = new Listeners<RoomPage>();
  private readonly calls = new Listeners<Call[]>();
  private readonly decoder = new FrameDecoder();
  private readonly resyncing = new Set<string>();
  /** Snapshots wait here, in order, while an installed game's schemas are fetched. It resolves with why that failed, if it did. */
  private backlog: Promise<Refusal | undefined> | undefined;

  constructor(
    options: ConnectOptions,
    private readonly schemas: SnapshotSchemas<Spec>,
  ) {
    this.link = new Link(options);
    this.statuses = this.link.statuses;
    this.statuses.add(({ state }) => {
      if (state !== 'online') return;
      for (const room of this.rooms.values()) room.reenter();
      this.subscribe('hall:watch', this.hall);
      this.subscribe('calls:watch', this.calls);
    });
    this.link.socket.on('snapshot', (snapshot: unknown) => this.receive(snapshot));
    this.listen('frame', (frame) => this.receiveFrame(frame));
    this.listen('frames', (frames) => frames.forEach((frame) => this.receiveFrame(frame)));
    this.listen('pad', (update) => this.rooms.get(update.roomId)?.receivePad(update));
    this.listen('reaction', (reaction) => this.rooms.get(reaction.roomId)?.reactions.emit(reaction));
    this.listen('hall', (page) => this.hall.emit(page));
    this.listen('calls', (calls) => this.calls.emit(calls));
    this.listen('room:notice', (notice) => this.rooms.get(notice.roomId)?.notify(notice));
    this.listen('room:stalled', ({ roomId, ...stall }) => this.rooms.get(roomId)?.setStall(stall));
    this.listen('renamed', (player) => this.renames.emit(player));
    this.listen('refused', ({ error }) => this.errors.emit(error));
  }

  get status(): Status {
    return this.link.status;
  }

  create<Id extends Spec['id']>(
    game: Id,
    options?: OptionsOf<Spec, Id>,
    settings: { visibility?: Visibility; inviteOnly?: boolean; spectating?: boolean } = {},
  ): Entered<Spec> {
    return this.enter('room:create', { game, options, ...settings });
  }

  /** Joins somebody who is waiting for the same game, or else waits for somebody. */
  quickMatch<Id extends Spec['id']>(
    game: Id,
    options?: OptionsOf<Spec, Id>,
    settings: { visibility?: Visibility } = {},
  ): Entered<Spec> {
    return this.enter('room:quick', { game, options, ...settings });
  }

  /** Takes a free seat, or one's own again. With `rejoin`, only one's own. A `pad` follows `room.padUpdates`. */
  async join(
    roomId: string,
    settings: { invite?: string; rejoin?: boolean; pad?: boolean } = {},
  ): Entered<Spec> {
    const entered = await this.enter('room:join', { roomId, ...settings });
    if (entered.ok) entered.room.isPad = settings.pad ?? false;
    return entered;
  }

  watch(roomId: string): Entered<Spec> {
    return this.enter('room:watch', { roomId });
  }

  /** @internal */
  tryGame(submission: string, options?: object): Entered<Spec> {
    return this.enter('game:try', { submission, options: { ...options } });
  }

  /** Calls back with the live public rooms, now and on each change. Returns the function that stops it. */
  watchHall(listener: (page: RoomPage) => void): () => void {
    const stop = this.hall.add(listener);
    this.subscribe('hall:watch', this.hall);
    return () => {
      stop();
      if (this.hall.size === 0) void this.link.request('hall:leave', {});
    };
  }

  /** Calls back with the rooms that are waiting for this player, whenever those change. Returns the function that stops it. */
  watchCalls(listener: (calls: Call[]) => void): () => void {
    const stop = this.calls.add(listener);
    this.subscribe('calls:watch', this.calls);
    return () => {
      stop();
      if (this.calls.size === 0) void this.link.request('calls:leave', {});
    };
  }

  /** One round trip, in milliseconds. Undefined while offline. */
  async latency(): Promise<number | undefined> {
    const sentAt = performance.now();
    const reply = await this.link.request('latency', {});
    return reply.ok ? performance.now() - sentAt : undefined;
  }

  /** Connects again at once if the server does not answer in this time, as after a change of network. */
  async checkLink(timeoutMs: number): Promise<void> {
    const { socket, online } = this.link;
    const { id } = socket;
    if (!online) return;
    await socket
      .timeout(timeoutMs)
      .emitWithAck('latency', {})
      .catch(() => socket.id === id && this.link.restart());
  }

  /** Seats are kept for their grace period. Call `leave` on a room first to give one up. */
  close(): void {
    this.link.end({ state: 'closed' });
  }

  private async enter<Name extends EnterRequest>(name: Name, payload: RequestInput<Name>): Entered<Spec> {
    // A room that is being left would take the first snapshot of the same room entered again.
    await Promise.all([...this.rooms.values()].flatMap(({ exiting }) => exiting ?? []));
    await this.link.settle(ENTER_WAIT_MS);
    const reply: Reply<RequestAck<EnterRequest> & { invite?: string }> = await this.link.request(
      name,
      payload,
    );
    if (!reply.ok) return reply;
    // The room's first snapshot comes before the ack.
    const failure = this.backlog && (await this.backlog);
    const room = this.rooms.get(reply.roomId);
    if (!room && failure) void this.link.request('room:leave', { roomId: reply.roomId });
    if (!room) return failure ?? refuseLocally('invalid_reply');
    if (name !== 'room:watch') {
      room.seated = true;
      room.invite = reply.invite;
      room.notice = undefined;
      room.sendHeartbeat();
    }
    return { ok: true, room };
  }

  /** Asks for a feed until the server has room, or nobody listens. */
  private subscribe(name: 'hall:watch' | 'calls:watch', listeners: { size: number }): void {
    void retryWhileBusy<Reply>(async () => (listeners.size > 0 ? this.link.request(name, {}) : { ok: true }));
  }

  private listen<Name extends ServerEventName>(
    event: Name,
    handle: (value: ServerEvent<Name>) => void,
  ): void {
    this.link.socket.on<string>(event, (payload: unknown) => {
      const parsed = parseOrRefuse(EVENT_SCHEMAS[event], payload, 'invalid_reply');
      if (parsed.ok) handle(parsed.value);
      else this.errors.emit(parsed.error);
    });
  }

  private receive(payload: unknown): void {
    const hash = packageOf(payload);
    const schema = this.schemas.find(hash);
    if (schema && !this.backlog) return this.accept(schema, payload);
    const backlog = Promise.resolve(this.backlog).then(async (earlier) => {
      const fetched =
        hash === undefined || this.schemas.find(hash)
          ? undefined
          : (earlier ?? (await this.schemas.fetch?.(hash)));
      const found = this.schemas.find(hash);
      if (found) this.accept(found, payload);
      if (fetched?.ok === false && !earlier) this.errors.emit(fetched.error);
      // The ack that follows a room's first snapshot must still find the outcome.
      setTimeout(() => this.backlog === backlog && (this.backlog = undefined));
      return fetched?.ok === false ? fetched : earlier;
    });
    this.backlog = backlog;
  }

  private accept(schema: z.ZodType<Snapshot<Spec>>, payload: unknown): void {
    const parsed = parseOrRefuse(schema, payload, 'invalid_reply');
    if (!parsed.ok) return this.errors.emit(parsed.error);
    const { roomId } = parsed.value;
    const known = this.rooms.get(roomId);
    if (known) return known.receive(parsed.value);
    const room = new Room<Spec>(this.link, parsed.value, () => {
      if (this.rooms.get(roomId) !== room) return;
      this.rooms.delete(roomId);
      this.decoder.forget(roomId);
    });
    this.rooms.set(roomId, room);
  }

  private receiveFrame(frame: string): void {
    const decoded = this.decoder.decode(frame);
    if (decoded.kind === 'snapshot') return this.receive(decoded.snapshot);
    if (decoded.kind === 'junk') {
      return this.errors.emit(
        refuseLocally('invalid_reply', `A frame was refused: ${decoded.reason}.`).error,
      );
    }
    // Watching again brings a keyframe, and leaves a seat as it is.
    const { roomId } = decoded;
    if (this.resyncing.has(roomId)) return;
    this.resyncing.add(roomId);
    void this.link.request('room:watch', { roomId }).then(() => this.resyncing.delete(roomId));
  }
}
