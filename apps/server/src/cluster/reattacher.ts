import { refusalSchema, refuse, type ErrorBody } from '@fairground/protocol';
import type { Clock } from '../common/clock.ts';
import { readmit, type Directory } from '../rooms/directory.ts';
import type { Room } from '../rooms/room.ts';
import { readOwners } from './lease-queries.ts';
import type { Db } from '../db/tables.ts';
import { refuseAbsent } from './remote-viewers.ts';
import type { Peers } from './peers.ts';
import type { Subscription, RelayedConnections } from './relayed-connections.ts';

/** Longer than a planned handover takes, so that clients are not told of one. */
const TELL_AFTER_MS = 500;
const TEMPORARY_ERRORS = ['room_moving', 'storage_unavailable', 'shutting_down'];

interface Dependencies {
  db: Db;
  clock: Clock;
  peers: Peers;
  directory: Directory;
  connections: RelayedConnections;
}

/** Reattaches connections to rooms that have moved, so that their clients need do nothing. */
export class Reattacher {
  private readonly underWay = new Set<Subscription>();
  private cause = refuse('room_moving').error;

  constructor(private readonly deps: Dependencies) {}

  /** Tells those who have been detached for long enough to notice. */
  warn(): void {
    const { connections, clock } = this.deps;
    for (const [{ connection, roomId }, wait] of connections.detached) {
      if (wait.told || clock.elapsed() - wait.since < TELL_AFTER_MS) continue;
      wait.told = true;
      connection.viewer.send(['room:stalled', { roomId, ...this.cause }]);
    }
  }

  async search(): Promise<void> {
    const { db, peers, directory, connections } = this.deps;
    const subscriptions = [...connections.detached.keys()].filter(
      (subscription) => !this.underWay.has(subscription),
    );
    if (subscriptions.length === 0) return;
    const owners = await readOwners(db, [...new Set(subscriptions.map(({ roomId }) => roomId))]).catch(
      () => undefined,
    );
    this.cause = refuse(owners ? 'room_moving' : 'storage_unavailable').error;
    if (!owners) return;
    for (const subscription of subscriptions.filter((each) => connections.detached.has(each))) {
      const node = owners.get(subscription.roomId);
      const room = directory.find(subscription.roomId);
      if (room) this.attachLocally(subscription, room);
      else if (node === undefined) this.reject(subscription, refuse('room_closed').error);
      else if (node === peers.self)
        this.reject(subscription, refuseAbsent(directory, subscription.roomId).error);
      else if (node !== null) void this.attachTo(node, subscription);
    }
  }

  /** The room now runs on this node. */
  attachLocally(subscription: Subscription, room: Room): void {
    const { connections } = this.deps;
    const { connection, roomId, playing, keys } = subscription;
    if (room.halted) return;
    connections.end(subscription);
    void readmit(room, connection.viewer, { playing, keys }).then((reply) => {
      if (reply.ok || connection.isGone || connection.viewer.rooms.has(roomId)) return;
      if (TEMPORARY_ERRORS.includes(reply.error.code))
        connections.addDetached(connection.viewer, roomId, { playing, keys });
      else connection.viewer.send(['room:notice', { roomId, ...reply.error }]);
    });
  }

  private async attachTo(node: string, subscription: Subscription): Promise<void> {
    const { connection, roomId, playing, keys } = subscription;
    const viewer = connection.infoFor(node);
    this.underWay.add(subscription);
    const standing = { playing, keys: [...keys] };
    const answer = await this.deps.peers.ask(node, { type: 'readmit', viewer, roomId, standing });
    this.underWay.delete(subscription);
    const refusal = refusalSchema.safeParse(answer).data;
    if (refusal && this.deps.connections.detached.has(subscription)) this.reject(subscription, refusal.error);
  }

  private reject(subscription: Subscription, error: ErrorBody): void {
    if (TEMPORARY_ERRORS.includes(error.code)) return;
    this.deps.connections.end(subscription);
    subscription.connection.viewer.send(['room:notice', { roomId: subscription.roomId, ...error }]);
  }
}
