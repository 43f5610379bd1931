import { io, type Socket } from 'socket.io-client';
import type { z } from 'zod';
import {
  errorSchema,
  Listeners,
  parseOrRefuse,
  PROTOCOL_VERSION,
  refusalSchema,
  refuseLocally,
  REQUESTS,
  type ErrorBody,
  type Format,
  type Refusal,
  type RequestAck,
  type RequestInput,
  type RequestName,
} from '@fairground/protocol';
import { backoffMs, isBusy } from './busy.ts';
import { requireServerUrl } from './server-url.ts';
import { sleep } from './sleep.ts';

export interface ConnectOptions {
  url: string | URL;
  /** Watching needs none. */
  token?: string;
  /** For an arcade that was started with `--join-code`. */
  joinCode?: string;
  /** Compact by default. Either way, listeners get whole snapshots. */
  format?: Format;
  /** For thumbnails: it only watches, gets a few snapshots a second, and is not counted as a spectator. */
  preview?: boolean;
  /** On by default: watching among a crowd, it gets frames up to 250 ms late, several at once. Players never wait. */
  packs?: boolean;
  /** For a client that moves things on by itself: frames that hold nothing new are left out, down to five a second. */
  sparse?: boolean;
}

export interface Status {
  /** `connecting` is the first attempt. `reconnecting` goes on for ever. `refused` and `closed` are final. */
  state: 'connecting' | 'online' | 'reconnecting' | 'refused' | 'closed';
  error?: ErrorBody;
}

const ACK_TIMEOUT_MS = 15_000;
/** Short enough that a proxy which swallows the WebSocket upgrade does not keep a player waiting. */
const CONNECT_TIMEOUT_MS = 5000;
/** The first try comes soon, since after a drain another node is ready at once. Each wait is twice the last. */
const RETRY_MS = 80;
const MAX_RETRY_MS = 2000;
/** A busy server is left alone for longer, but a seat may be waiting for this connection. */
const MAX_BUSY_RETRY_MS = 5000;
/** Longer than a failover. */
const MOVE_WAIT_MS = 6000;
const MOVE_RETRY_MS = 80;
/** The last lets polling upgrade: behind a proxy that hides the host, a page's WebSocket is let in only as an upgrade. */
const WEBSOCKET_FIRST = ['websocket', 'polling', 'websocket'];
const TRANSIENT_REFUSALS = [
  'rate_limited',
  'server_full',
  'storage_unavailable',
  'shutting_down',
  'internal_error',
];

const ACK_SCHEMAS: { [Name in RequestName]: { ack: z.ZodType<RequestAck<Name>> } } = REQUESTS;

/** One socket that keeps itself connected, and whose requests never queue up while it is not. */
export class Link {
  status: Status = { state: 'connecting' };
  readonly statuses = new Listeners<Status>();
  readonly socket: Socket;
  /** How often in a row the server has had no room for this connection. */
  private refusals = 0;
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor({ url, token, joinCode, format = 'compact', preview, packs = true, sparse }: ConnectOptions) {
    const base = requireServerUrl(url);
    this.socket = io(base.origin, {
      path: `${base.pathname}socket.io`,
      auth: { protocol: PROTOCOL_VERSION, token, joinCode, format, preview, packs, sparse },
      transports: WEBSOCKET_FIRST,
      tryAllTransports: true,
      forceNew: true,
      timeout: CONNECT_TIMEOUT_MS,
      reconnectionDelay: RETRY_MS,
      reconnectionDelayMax: MAX_RETRY_MS,
    });
    this.socket.on('connect', () => this.setStatus({ state: 'online' }));
    this.socket.on('disconnect', () => {
      // Polling fails like this behind a balancer, whose next request goes to another node.
      if (!this.online) this.socket.io.opts.transports = WEBSOCKET_FIRST;
      this.lost(refuseLocally('offline').error);
    });
    this.socket.on('connect_error', (error) => {
      // A refused upgrade falls back by itself, but a silent one only times out.
      if (error.message === 'timeout') this.socket.io.opts.transports = ['polling', 'websocket'];
      const refusal = errorSchema.safeParse('data' in error ? error.data : undefined).data;
      if (refusal && !TRANSIENT_REFUSALS.includes(refusal.code))
        this.end({ state: 'refused', error: refusal });
      else this.lost(refusal ?? refuseLocally('offline', `No arcade answers at ${base.href}`).error);
    });
  }

  get online(): boolean {
    return this.status.state === 'online';
  }

  get ended(): boolean {
    return this.status.state === 'refused' || this.status.state === 'closed';
  }

  /** Waits until the link is up, has ended, or has been down for this long. */
  async settle(timeoutMs: number): Promise<void> {
    if (!this.online && !this.ended) await this.statuses.next(() => this.online || this.ended, timeoutMs);
  }

  /** A room that is between nodes is asked again, so that a failover costs a wait and no click. */
  async request<Name extends RequestName>(
    name: Name,
    payload: RequestInput<Name>,
  ): Promise<RequestAck<Name> | Refusal> {
    const giveUpAt = performance.now() + MOVE_WAIT_MS;
    for (;;) {
      const reply = await this.requestOnce(name, payload);
      if (reply.ok || reply.error.code !== 'room_moving' || performance.now() > giveUpAt) return reply;
      await sleep(MOVE_RETRY_MS);
      // It may be this link's own node that is leaving.
      await this.settle(giveUpAt - performance.now());
    }
  }

  private async requestOnce<Name extends RequestName>(
    name: Name,
    payload: RequestInput<Name>,
  ): Promise<RequestAck<Name> | Refusal> {
    if (!this.online)
      return this.status.error ? { ok: false, error: this.status.error } : refuseLocally('offline');
    const reply: unknown = await this.socket
      .timeout(ACK_TIMEOUT_MS)
      .emitWithAck(name, payload)
      .catch(() => refuseLocally('offline', 'The connection was lost before the server answered.'));
    const parsed = parseOrRefuse(ACK_SCHEMAS[name].ack, reply, 'invalid_reply');
    return parsed.ok ? parsed.value : (refusalSchema.safeParse(reply).data ?? parsed);
  }

  /** Drops a connection that may be dead without waiting for it to close, and makes another. */
  restart(): void {
    this.socket.disconnect();
    clearTimeout(this.retry);
    if (!this.ended) this.socket.connect();
  }

  end(status: Status): void {
    if (this.ended) return;
    clearTimeout(this.retry);
    this.setStatus(status);
    this.socket.close();
  }

  private lost(error: ErrorBody): void {
    if (this.ended) return;
    this.socket.sendBuffer = [];
    this.setStatus({ state: 'reconnecting', error });
    const waitMs = isBusy(error) ? backoffMs(++this.refusals + 1, MAX_BUSY_RETRY_MS) : MAX_RETRY_MS;
    // Socket.IO does not reconnect by itself after the server refuses or closes a connection.
    if (!this.socket.active && !this.ended) this.retry = setTimeout(() => this.socket.connect(), waitMs);
  }

  private setStatus(status: Status): void {
    if (status.state === 'online') this.refusals = 0;
    this.status = status;
    this.statuses.emit(status);
  }
}
