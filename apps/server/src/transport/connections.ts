import { LIMITS, refuse } from '@fairground/protocol';
import proxyAddress from '@fastify/proxy-addr';
import { normalizeIP } from '@fastify/rate-limit';
import type { IncomingMessage, Server as HttpServer, ServerResponse } from 'node:http';
import type { Server, Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { RETRY_SECONDS } from '../common/http/http-errors.ts';
import { QueuesByAddress } from '../common/queues/queues-by-address.ts';
import type { Settings } from '../settings.ts';
import type { Unsent } from './unsent.ts';

/** What an unanswered request takes, besides its text. */
const REQUEST_BYTES = 4000;
/** No more than one connection may pipeline, since those beyond that are parsed and never counted. */
const REQUESTS_PER_TURN = LIMITS.pipelinedRequests;

const FULL_BODY = JSON.stringify({ error: refuse('server_full').error });
const FULL_REPLY = [
  'HTTP/1.1 503 Service Unavailable',
  `retry-after: ${RETRY_SECONDS}`,
  'connection: close',
  'content-type: application/json; charset=utf-8',
  `content-length: ${Buffer.byteLength(FULL_BODY)}`,
  '',
  FULL_BODY,
].join('\r\n');

interface Connection {
  socket: Socket;
  /** Its unanswered HTTP requests, in order, and the bytes that each may take. */
  requests: Map<ServerResponse, number>;
  /** The body that it is being sent a part at a time. */
  body?: Buffer;
}

function sizeOf({ url = '', rawHeaders, headers }: IncomingMessage): number {
  const announced = headers['transfer-encoding'] ? Infinity : Number(headers['content-length'] ?? 0);
  const head = rawHeaders.reduce((sum, text) => sum + text.length, url.length);
  return REQUEST_BYTES + head + Math.min(announced, LIMITS.bodyBytes);
}

/** Closes a connection. If its request can have changed nothing, it is told to try again. */
function turnAway({ socket, requests }: Connection): void {
  const [first] = requests.keys();
  const isHarmless = first && (first.req.method === 'GET' || !first.req.complete);
  if (isHarmless && !first.headersSent && socket.writable) socket.write(FULL_REPLY);
  socket.destroy();
}

/**
 * The TCP connections of both ports. When there are too many, the address with the most HTTP connections loses its
 * least recently used. `Rates` keeps WebSockets and line clients few enough to leave room for HTTP.
 */
export class Connections {
  private readonly open = new Map<Duplex, Connection>();
  private readonly http = new QueuesByAddress<Connection>();
  /** How many connections are being sent each body. */
  private readonly readers = new Map<Buffer, number>();
  private requestsThisTurn = 0;

  constructor(
    private readonly capacity: number,
    private readonly unsent: Unsent,
    private readonly trustProxy: Settings['trustProxy'],
  ) {}

  /** 1 is full. */
  get share(): number {
    return this.open.size / this.capacity;
  }

  watchLinePort(server: Server): void {
    server.on('connection', (socket) => this.add({ socket, requests: new Map() }));
  }

  /** Call it once Socket.IO is attached, which would hide its own requests from earlier listeners. */
  watchWebPort(server: HttpServer): void {
    server.on('connection', (socket: Socket) => {
      const connection = { socket, requests: new Map() };
      this.http.add(normalizeIP(socket.remoteAddress ?? ''), connection);
      this.add(connection);
    });
    server.prependListener('request', (request, response) => this.noteRequest(request, response));
    server.prependListener('upgrade', (_request, socket) => {
      const connection = this.open.get(socket);
      if (connection) this.http.delete(connection);
    });
  }

  /** Counts a body as unsent until the response ends: once, however many connections share it. */
  holdBody(response: ServerResponse, body: Buffer): void {
    const connection = this.open.get(response.req.socket);
    if (!connection) return;
    const readers = this.readers.get(body) ?? 0;
    this.readers.set(body, readers + 1);
    connection.body = body;
    if (readers === 0) this.unsent.add(body.length);
    response.once('close', () => {
      if (connection.body === body) connection.body = undefined;
      const left = (this.readers.get(body) ?? 0) - 1;
      if (left > 0) this.readers.set(body, left);
      else this.readers.delete(body);
    });
  }

  private add(connection: Connection): void {
    const { socket } = connection;
    this.open.set(socket, connection);
    const untrack = this.unsent.track({
      bytes: () => this.bytesOf(connection),
      drop: () => turnAway(connection),
    });
    socket.once('close', () => {
      untrack();
      this.forget(connection);
    });
    if (this.open.size <= this.capacity) return;
    const unwanted = this.http.firstOfLongest() ?? connection;
    this.forget(unwanted);
    turnAway(unwanted);
  }

  private forget(connection: Connection): void {
    this.open.delete(connection.socket);
    this.http.delete(connection);
  }

  private bytesOf({ socket, requests, body }: Connection): number {
    let bytes = socket.writableLength + (body ? body.length / (this.readers.get(body) ?? 1) : 0);
    for (const size of requests.values()) bytes += size;
    return bytes;
  }

  private noteRequest(request: IncomingMessage, response: ServerResponse): void {
    const { socket } = request;
    const connection = this.open.get(socket);
    if (!connection || socket.destroyed) return;
    const { requests } = connection;
    this.countRequest();
    if (requests.size >= LIMITS.pipelinedRequests) return turnAway(connection);
    // Behind a proxy, only a request says whose the connection is.
    if (socket.remoteAddress) this.http.add(normalizeIP(proxyAddress(request, this.trustProxy)), connection);
    const size = sizeOf(request);
    requests.set(response, size);
    this.unsent.add(size);
    response.once('close', () => requests.delete(response));
    // With no listener, Node would also close a connection that is quiet because its answer is not ready.
    response.on('timeout', () => (socket.writableLength > 0 || !request.complete) && socket.destroy());
  }

  /** Node parses all that has arrived before any timer runs. So after many requests, the rest wait for the next turn. */
  private countRequest(): void {
    if (++this.requestsThisTurn === 1) setImmediate(() => (this.requestsThisTurn = 0));
    if (this.requestsThisTurn !== REQUESTS_PER_TURN) return;
    const reading = [...this.http.items].flatMap(({ socket }) => (socket.isPaused() ? [] : socket.pause()));
    setImmediate(() => reading.forEach((socket) => socket.resume()));
  }
}
