import { LIMITS, type Format, type Player } from '@fairground/protocol';
import { normalizeIP } from '@fastify/rate-limit';
import type { Server, Socket } from 'socket.io';
import type { Message, Multicast, Viewer } from '../../rooms/viewer.ts';

export interface Caller {
  player: Player | undefined;
  token: string | undefined;
  format: Format;
  preview: boolean;
  packs: boolean;
  sparse: boolean;
  address: string;
}

/** A socket as rooms see it. It counts the packets that the network has not taken, so a slow reader builds no queue. */
export class SocketViewer implements Viewer {
  readonly rooms = new Set<string>();
  readonly format: Format;
  readonly preview: boolean;
  readonly packs: boolean;
  readonly sparse: boolean;
  readonly address: string;
  private backlog = 0;
  private skipped = false;

  constructor(
    readonly socket: Socket,
    readonly caller: Caller,
    catchUp: () => void,
  ) {
    this.format = caller.format;
    this.preview = caller.preview;
    this.packs = caller.packs;
    this.sparse = caller.sparse;
    this.address = normalizeIP(caller.address);
    const { conn } = socket;
    let backlogBytes = 0;
    const onPacket = ({ data }: { data?: unknown }): void => {
      this.backlog++;
      backlogBytes += typeof data === 'string' ? data.length : 0;
      // Acks are never skipped, so a client that sends requests and never reads is disconnected.
      if (backlogBytes > LIMITS.backlogBytes) setImmediate(() => conn.close(true));
    };
    const onDrain = (): void => {
      this.backlog = backlogBytes = 0;
      if (this.skipped) setImmediate(catchUp);
      this.skipped = false;
    };
    conn.on('packetCreate', onPacket).on('drain', onDrain);
    socket.once('disconnect', () => conn.off('packetCreate', onPacket).off('drain', onDrain));
  }

  get player(): Player | undefined {
    return this.caller.player;
  }

  isKeepingUp(): boolean {
    if (this.backlog >= LIMITS.backlogPackets) this.skipped = true;
    return !this.skipped;
  }

  send([event, payload]: Message): void {
    this.socket.emit(event, payload);
  }
}

/** Socket.IO serializes a broadcast once for all its sockets. */
export function createMulticast(io: Server): Multicast {
  return (viewers, message) => {
    const ids: string[] = [];
    for (const viewer of viewers) {
      if (viewer instanceof SocketViewer && viewers.length > 1) ids.push(viewer.socket.id);
      else viewer.send(message);
    }
    if (ids.length > 0) io.local.to(ids).emit(message[0], message[1]);
  };
}
