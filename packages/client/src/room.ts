import { backoffMs, isBusy, MAX_SEAT_WAIT_MS } from './busy.ts';
import type { Link } from './link.ts';
import {
  Listeners,
  randomId,
  refuseLocally,
  type ActAck,
  type Action,
  type ErrorBody,
  type GameSpec,
  type Key,
  type Notice,
  type PadUpdate,
  type Reaction,
  type Refusal,
  type Reply,
  type Snapshot,
} from '@fairground/protocol';
import { sleep } from './sleep.ts';

/** How long an action whose answer was lost keeps being offered again. */
const RESEND_FOR_MS = 60_000;
const RESEND_EVERY_MS = 250;
const STALL_AFTER_MS = 1000;
/** With the wait for a sparse frame or a pad's update, still well under the silence after which the server pauses the game. */
const HEARTBEAT_MS = 450;
const WAIT_MS = 30_000;
export const TRANSIENT_ERRORS = [
  'offline',
  'rate_limited',
  'server_full',
  'storage_unavailable',
  'shutting_down',
  'room_moving',
];
const FINAL_NOTICES = ['room_closed', 'room_failed', 'room_not_found', 'spectating_off', 'closed_by_admin'];

function isTransient(reply: Reply): boolean {
  return !reply.ok && TRANSIENT_ERRORS.includes(reply.error.code);
}

/** A server that says to wait is asked less and less often. The first waits are short, as after a burst of actions. */
function resendMs(error: ErrorBody, refusals: number): number {
  return isBusy(error) ? backoffMs(refusals - 1, MAX_SEAT_WAIT_MS) : RESEND_EVERY_MS;
}

/** As much of a link as a room uses. */
export interface RoomLink extends Pick<Link, 'online' | 'ended' | 'request'> {
  socket: { emit(event: 'room:input', payload: object): unknown };
}

/** A room that a connection plays in or watches. It rejoins by itself after a disconnection or a server restart. */
export class Room<Spec extends GameSpec = GameSpec> {
  /** Whether this connection holds a seat, or a place in the next match. */
  seated = false;
  /** Whether it joined as a pad. */
  isPad = false;
  /** Set for the players of an invite-only room. */
  invite: string | undefined;
  /** Why the seat or the room was lost, until the next `join`. */
  notice: Notice | undefined;
  /** Why no snapshots come for now, such as a failed or busy server. It ends by itself, with the next snapshot. */
  stall: ErrorBody | undefined;
  readonly stalls = new Listeners<ErrorBody | undefined>();
  readonly snapshots = new Listeners<Snapshot<Spec>>();
  readonly notices = new Listeners<Notice>();
  /** What a pad gets in place of a real-time party match's frames. */
  readonly padUpdates = new Listeners<PadUpdate>();
  readonly reactions = new Listeners<Reaction>();
  /** @internal */
  exiting: Promise<unknown> | undefined;
  private keys: readonly Key[] = [];
  private heartbeatAt = 0;
  /** The last action that has to be sent again. Later ones wait for it, so that they keep their order. */
  private backlog: Promise<unknown> | undefined;
  private entering: Promise<void> | undefined;

  /** `snapshot` is always the latest, and always has the current `stage`. */
  constructor(
    private readonly link: RoomLink,
    public snapshot: Snapshot<Spec>,
    private readonly onGone: () => void,
  ) {}

  get id(): string {
    return this.snapshot.roomId;
  }

  get closed(): boolean {
    return FINAL_NOTICES.includes(this.notice?.code ?? '');
  }

  /**
   * Resolves once the action is stored. One made while offline is refused at once. One whose answer was lost is
   * sent again under the same id, so it counts exactly once.
   */
  async act(action: Action<Spec>, id: string = randomId()): Promise<ActAck | Refusal> {
    if (!this.link.online) return refuseLocally('offline');
    const giveUpAt = performance.now() + RESEND_FOR_MS;
    const send = async (): Promise<ActAck | Refusal> => {
      await this.entering;
      return this.link.request('room:act', { roomId: this.id, id, action });
    };
    const first = this.backlog ? undefined : await send();
    if (first && !isTransient(first)) return first;
    const reply = Promise.resolve(this.backlog).then(async () =>
      this.resend(first ?? (await send()), send, giveUpAt),
    );
    this.backlog = reply;
    return reply.finally(() => {
      if (this.backlog !== reply) return;
      this.backlog = undefined;
      if (isBusy(this.stall)) this.setStall(undefined);
    });
  }

  /** The keys now held. While offline only the latest set is kept. */
  input(keys: readonly Key[]): void {
    this.keys = keys;
    if (this.link.online && this.seated) this.link.socket.emit('room:input', { roomId: this.id, keys });
  }

  pause(paused: boolean): Promise<Reply> {
    return this.link.request('room:pause', { roomId: this.id, paused });
  }

  /** For the creator: starts without the missing players, or with `rivals` in their place. */
  start(settings: { rivals?: boolean } = {}): Promise<Reply> {
    return this.link.request('room:start', { roomId: this.id, ...settings });
  }

  /** For the creator, between matches. Any player can remove one for whom the match has been paused for 10 s. */
  remove(playerId: string): Promise<Reply> {
    return this.link.request('room:remove', { roomId: this.id, playerId });
  }

  /** For the creator. While it is off, only the players can see the room and its matches. */
  setSpectating(on: boolean): Promise<Reply> {
    return this.link.request('room:spectating', { roomId: this.id, on });
  }

  react(reaction: Reaction['reaction']): Promise<Reply> {
    return this.link.request('room:react', { roomId: this.id, reaction });
  }

  /** Asks for the next match. With `false`, takes back that request, or a vote to restart. */
  rematch(ready = true): Promise<Reply> {
    return this.link.request('room:rematch', { roomId: this.id, ready });
  }

  /** Gives up the seat, or stops watching. If that ends the match, `snapshot` holds its result afterwards. */
  leave(): Promise<Reply> {
    return this.exit('room:leave');
  }

  /** Stops listening but keeps the seat for its grace period, as closing the tab would. */
  detach(): Promise<Reply> {
    return this.exit('room:detach');
  }

  /** The first snapshot, from the current one on, that passes the test. Undefined if none does in time. */
  async until(
    test: (snapshot: Snapshot<Spec>) => boolean,
    timeoutMs: number = WAIT_MS,
  ): Promise<Snapshot<Spec> | undefined> {
    return test(this.snapshot) ? this.snapshot : this.snapshots.next(test, timeoutMs);
  }

  /** @internal */
  receive(snapshot: Snapshot<Spec>): void {
    const { epoch, seq, stage } = this.snapshot;
    if (snapshot.epoch < epoch || (snapshot.epoch === epoch && snapshot.seq < seq)) return;
    this.snapshot =
      snapshot.stage === undefined && stage !== undefined ? Object.assign(snapshot, { stage }) : snapshot;
    this.setStall(undefined);
    // Snapshots trigger heartbeats, because a hidden tab's timers run late and a link can fail in one direction only.
    if (snapshot.phase !== 'playing' || performance.now() - this.heartbeatAt >= HEARTBEAT_MS)
      this.sendHeartbeat();
    this.snapshots.emit(this.snapshot);
  }

  /** @internal */
  receivePad(update: PadUpdate): void {
    this.setStall(undefined);
    if (performance.now() - this.heartbeatAt >= HEARTBEAT_MS) this.sendHeartbeat();
    this.padUpdates.emit(update);
  }

  /** @internal */
  sendHeartbeat(): void {
    if (!this.seated || this.exiting || !this.link.online || !('tick' in this.snapshot.view)) return;
    this.heartbeatAt = performance.now();
    this.link.socket.emit('room:input', { roomId: this.id, keys: this.keys, heartbeat: true });
  }

  /** @internal */
  setStall(stall: ErrorBody | undefined): void {
    if (stall?.code === this.stall?.code) return;
    this.stall = stall;
    this.stalls.emit(stall);
  }

  /** @internal */
  notify(notice: Notice): void {
    this.seated = false;
    this.notice = notice;
    this.setStall(undefined);
    if (this.closed) this.onGone();
    this.notices.emit(notice);
  }

  /** @internal */
  reenter(): void {
    const slow = setTimeout(
      () => this.setStall(this.stall ?? refuseLocally('room_moving').error),
      STALL_AFTER_MS,
    );
    const entering = this.enter().finally(() => {
      clearTimeout(slow);
      if (this.entering === entering) this.entering = undefined;
    });
    this.entering = entering;
  }

  private async resend(
    first: ActAck | Refusal,
    send: () => Promise<ActAck | Refusal>,
    giveUpAt: number,
  ): Promise<ActAck | Refusal> {
    let reply = first;
    for (let refusals = 1; !reply.ok && isTransient(reply); refusals++) {
      if (this.link.ended || performance.now() > giveUpAt) break;
      // A real-time match goes on meanwhile, so it has not stalled.
      if (isBusy(reply.error) && refusals > 1 && !('tick' in this.snapshot.view)) this.setStall(reply.error);
      await sleep(resendMs(reply.error, refusals));
      reply = await send();
    }
    return reply;
  }

  private exit(event: 'room:leave' | 'room:detach'): Promise<Reply> {
    const ask = (): Promise<Reply> => this.link.request(event, { roomId: this.id });
    // Wait for any rejoin in progress, which would otherwise arrive after this request and undo it.
    const reply = (this.entering ? this.entering.then(ask) : ask()).finally(this.onGone);
    this.exiting = reply;
    return reply;
  }

  private async enter(refusals: number = 0): Promise<void> {
    if (this.exiting) return;
    const roomId = this.id;
    const reply = await (this.seated
      ? this.link.request('room:join', { roomId, rejoin: true, pad: this.isPad })
      : this.link.request('room:watch', { roomId }));
    if (reply.ok) {
      if (this.keys.length > 0) this.input(this.keys);
      this.sendHeartbeat();
    } else if (isTransient(reply)) {
      if (isBusy(reply.error)) this.setStall(reply.error);
      await sleep(resendMs(reply.error, refusals + 1));
      if (this.link.online) await this.enter(refusals + 1);
    } else {
      const lostSeat = this.seated;
      this.notify({ roomId, ...reply.error });
      if (lostSeat && !this.closed) await this.enter();
    }
  }
}
