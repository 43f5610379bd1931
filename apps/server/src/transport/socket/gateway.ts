import {
  inputSchema,
  LIMITS,
  parseOrRefuse,
  refuse,
  requestsFor,
  type Refused,
  type Reply,
} from '@fairground/protocol';
import proxyAddress from '@fastify/proxy-addr';
import type { FastifyBaseLogger } from 'fastify';
import type { IncomingMessage, Server as HttpServer } from 'node:http';
import { Server, type Socket } from 'socket.io';
import type { Allowance, ConnectionSlot } from '../../common/rates.ts';
import type { Services } from '../services.ts';
import type { Settings } from '../../settings.ts';
import { CallFeed } from './call-feed.ts';
import { ContestFeed } from './contest-feed.ts';
import { HallFeed } from './hall-feed.ts';
import { identify } from './handshake.ts';
import { followIdentities } from './identities.ts';
import { originOptions } from './origins.ts';
import { answer, isRequest, type Context } from './requests.ts';
import { SocketViewer, type Caller } from './socket-viewer.ts';

const MAX_EVENT_NAME_LENGTH = 64;
/** However long the queue is, a socket may have this many requests in it. */
const ALWAYS_QUEUED = 3;

export function createSocketServer(http: HttpServer, settings: Settings, log: FastifyBaseLogger): Server {
  return new Server(http, {
    ...originOptions(settings, log),
    path: `${settings.basePath}socket.io`,
    serveClient: false,
    maxHttpBufferSize: LIMITS.messageBytes,
    // A link that drops silently is noticed, and its keys let go, within the sum of these.
    pingInterval: 5000,
    pingTimeout: 15_000,
    connectTimeout: 20_000,
  });
}

function isCallback(value: unknown): value is (reply: Reply) => void {
  return typeof value === 'function';
}

function holdKeys(payload: unknown, { viewer, services }: Context): Reply {
  const input = parseOrRefuse(inputSchema, payload, 'invalid_request');
  if (!input.ok) return input;
  const reply = services.router.input(viewer, input.value);
  // A heartbeat may have been sent before the client learned that its seat is gone.
  return input.value.heartbeat ? { ok: true } : reply;
}

/** Requests wait their turn in the socket's lane. Keys cost little, and never wait. */
function handle(event: unknown, args: unknown[], hasAck: boolean, context: Context): Reply | Promise<Reply> {
  const { lane, services } = context;
  const [payload] = hasAck ? args.slice(0, -1) : args;
  if (event === 'room:input') return holdKeys(payload, context);
  if (lane.jobs.length >= ALWAYS_QUEUED && services.work.waiting >= LIMITS.queuedRequests)
    return refuse('rate_limited');
  if (!isRequest(event)) return refuse('unknown_event');
  if (!hasAck || args.length > 2) return refuse('ack_required');
  return lane.run<Reply>(() => answer(event, payload, context));
}

/** The one handler for every event. A client can send anything as the name, the payload or the ack. */
async function receive(
  event: unknown,
  args: unknown[],
  allowed: Allowance,
  context: Context,
  log: FastifyBaseLogger,
): Promise<void> {
  // An event can arrive in the same read as the disconnect packet before it, and nothing would undo what it did.
  if (!context.viewer.socket.connected) return;
  const last = args.at(-1);
  const ack = isCallback(last) ? last : undefined;
  const name = String(event).slice(0, MAX_EVENT_NAME_LENGTH);
  let reply: Reply;
  try {
    const handled = allowed() ? handle(event, args, ack !== undefined, context) : refuse('rate_limited');
    reply = handled instanceof Promise ? await handled : handled;
  } catch (error) {
    log.error({ err: error, event: name }, 'An event failed');
    reply = refuse('internal_error');
  }
  if (!reply.ok) context.services.metrics.refused('socket', reply.error.code);
  if (ack) ack(reply);
  else if (!reply.ok)
    context.viewer.socket.emit('refused', { event: name, error: reply.error } satisfies Refused);
}

/** Limits on the raw connection, which hold before the handshake too. */
function guard(conn: Socket['conn'], address: string, { rates }: Services): ConnectionSlot {
  const slot = rates.connect(address, () => conn.close(true));
  const webSocket = conn.transport.name === 'websocket' ? conn.request.socket : undefined;
  conn.once('close', () => {
    slot.release();
    // A WebSocket would stay open for half a minute, if its client did not answer the goodbye.
    webSocket?.destroySoon();
  });
  conn.on('packet', ({ data }: { data?: unknown }) => {
    // No event is binary, and attachments would multiply the size limit.
    if (!slot.takePacket() || (data !== undefined && typeof data !== 'string')) conn.close(true);
  });
  return slot;
}

export function serveSockets(io: Server, services: Services, log: FastifyBaseLogger): void {
  const { router, rates, settings } = services;
  const schemas = requestsFor(services.catalog);
  const hall = new HallFeed(io, services);
  const calls = new CallFeed(services);
  const tournaments = new ContestFeed(services.tournaments, io, services, log);
  const nights = new ContestFeed(services.nights, io, services, log);
  const callers = new WeakMap<Socket, Caller>();
  const awaitingHandshake = new WeakMap<Socket['conn'], ConnectionSlot>();
  const viewers = new Set<SocketViewer>();
  services.enforcer.sockets = viewers;
  const addressOf = (request: IncomingMessage): string =>
    request.socket.remoteAddress === undefined ? '' : proxyAddress(request, settings.trustProxy);

  io.engine.on('connection', (conn: Socket['conn']) =>
    awaitingHandshake.set(conn, guard(conn, addressOf(conn.request), services)),
  );

  io.use((socket, next) => {
    // The limits count connections, so each may carry only one socket.
    const slot = awaitingHandshake.get(socket.conn);
    if (!slot) return void socket.conn.close(true);
    awaitingHandshake.delete(socket.conn);
    void identify(socket.handshake, addressOf(socket.request), services)
      .catch(() => refuse('storage_unavailable'))
      .then((known) => {
        const place = known.ok && slot.admit(known.caller.player?.id);
        const reply = place && !place.ok ? place : known;
        if (reply.ok) callers.set(socket, reply.caller);
        else services.metrics.refused('socket', reply.error.code);
        next(reply.ok ? undefined : Object.assign(new Error(reply.error.message), { data: reply.error }));
      });
  });

  io.on('connection', (socket) => {
    const caller = callers.get(socket);
    if (!caller) return void socket.disconnect(true);
    const viewer: SocketViewer = new SocketViewer(socket, caller, services.unsent, () =>
      router.catchUp(viewer),
    );
    viewers.add(viewer);
    const allowed = rates.bucket(LIMITS.eventsPerSecond, LIMITS.eventBurst);
    const context = {
      viewer,
      lane: services.work.lane(),
      services,
      schemas,
      hall,
      calls,
      tournaments,
      nights,
      mayReact: rates.bucket(LIMITS.reactionsPerSecond, LIMITS.reactionBurst),
    };
    socket.onAny((event: unknown, ...args: unknown[]) => void receive(event, args, allowed, context, log));
    const drop = (): void => {
      viewers.delete(viewer);
      hall.remove(viewer);
      calls.remove(viewer);
      tournaments.drop(viewer);
      nights.drop(viewer);
      router.drop(viewer);
      void services.attempts.drop(viewer);
    };
    // A socket can close in the middle of a room's broadcast, which must finish first. So must its own requests.
    socket.on('disconnect', () => queueMicrotask(() => context.lane.post(drop)));
  });

  followIdentities(viewers, services, (err) => log.error({ err }, 'Tokens could not be checked again'));
}
