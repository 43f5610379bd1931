import { LIMITS, type Format, type Player } from '@fairground/protocol';
import { normalizeIP } from '@fastify/rate-limit';
import type { Server, Socket } from 'socket.io';
import type { Message, Multicast, Viewer } from '../../rooms/viewer.ts';
import type { Credentials } from '../../features/settings/live-settings.ts';
import type { Unsent } from '../unsent.ts';

export interface Caller {
  player: Player | undefined;
  /** Set if it gave a player's token. A thumbnail's has a session, and no `player`. */
  session?: { token: string; tokenHash: string; playerId: string };
  credentials: Credentials;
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
  private backlogBytes = 0;
  private skipped = false;

  constructor(
    readonly socket: Socket,
    readonly caller: Caller,
    unsent: Unsent,
    catchUp: () => void,
  ) {
    this.format = caller.format;
    this.preview = caller.preview;
    this.packs = caller.packs;
    this.sparse = caller.sparse;
    this.address = normalizeIP(caller.address);
    const { conn } = socket;
    const onPacket = ({ data }: { data?: unknown }): void => {
      const bytes = typeof data === 'string' ? data.length : 0;
      this.backlog++;
      this.backlogBytes += bytes;
      unsent.add(bytes);
      // Acks are never skipped, so a client that sends requests and never reads is disconnected.
      if (this.backlogBytes > LIMITS.backlogBytes) setImmediate(() => conn.close(true));
    };
    const onDrain = (): void => {
      this.backlog = this.backlogBytes = 0;
      if (this.skipped) setImmediate(catchUp);
      this.skipped = false;
    };
    conn.on('packetCreate', onPacket).on('drain', onDrain);
    socket.once('disconnect', () => conn.off('packetCreate', onPacket).off('drain', onDrain));
    conn.once('close', unsent.track({ bytes: () => this.backlogBytes, drop: () => conn.close(true) }));
  }

  get player(): Player | undefined {
    return this.caller.player;
  }

  isKeepingUp(): boolean {
    if (this.backlog >= LIMITS.backlogPackets || this.backlogBytes >= LIMITS.skippingBytes)
      this.skipped = true;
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
