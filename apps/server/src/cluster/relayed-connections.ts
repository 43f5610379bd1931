import type { Key } from '@fairground/protocol';
import type { Clock } from '../common/clock.ts';
import type { Multicast, ViewerState, Viewer } from '../rooms/viewer.ts';
import type { NodeMessageOf, ConnectionInfo } from './node-messages.ts';
import type { Peers } from './peers.ts';

/** A connection's place in a room that this node does not run. */
export interface Subscription extends ViewerState {
  readonly connection: RelayedConnection;
  readonly roomId: string;
  /** Undefined while it is detached: the room's node is not known, or does not know of it. */
  node: string | undefined;
}

/** The nodes of rooms, or undefined if the database did not answer. */
export type Lookup = Promise<Map<string, string | null> | undefined>;

/** One of this node's connections that has used a room on another node. */
export class RelayedConnection {
  readonly subscriptions = new Map<string, Subscription>();
  /** The nodes that know of it, each with whether it has been told that the connection reads slowly. */
  readonly nodes = new Map<string, { slow: boolean }>();
  /** Later requests for the same room wait on these too, and so keep their order. */
  readonly lookups = new Map<string, Lookup>();
  isGone = false;

  constructor(
    readonly key: number,
    readonly viewer: Viewer,
  ) {}

  /** The node is told when the connection has gone. */
  infoFor(node: string): ConnectionInfo {
    if (!this.nodes.has(node)) this.nodes.set(node, { slow: false });
    const { player, format, preview = false, packs = false, sparse = false, address } = this.viewer;
    return { key: this.key, player, format, preview, packs, sparse, address };
  }
}

/** Keeps track of where this node's connections are, and hands them what rooms elsewhere send. */
export class RelayedConnections {
  /** Each with the time that it lost its node, and whether its connection has been told. */
  readonly detached = new Map<Subscription, { since: number; told: boolean }>();
  private readonly byViewer = new Map<Viewer, RelayedConnection>();
  private readonly byKey = new Map<number, RelayedConnection>();
  private keys = 0;

  constructor(
    private readonly peers: Peers,
    private readonly clock: Clock,
    private readonly multicast: Multicast,
  ) {}

  find(viewer: Viewer): RelayedConnection | undefined {
    return this.byViewer.get(viewer);
  }

  of(viewer: Viewer): RelayedConnection {
    const connection = this.find(viewer) ?? new RelayedConnection(++this.keys, viewer);
    this.byViewer.set(viewer, connection);
    this.byKey.set(connection.key, connection);
    return connection;
  }

  /** For a connection whose room this node has had to give up. */
  addDetached(viewer: Viewer, roomId: string, standing: ViewerState): void {
    this.detach(Object.assign(this.subscriptionOf(this.of(viewer), roomId), standing));
  }

  end(subscription: Subscription): void {
    subscription.connection.subscriptions.delete(subscription.roomId);
    subscription.connection.viewer.rooms.delete(subscription.roomId);
    this.detached.delete(subscription);
  }

  sendKeys(subscription: Subscription, keys: readonly Key[], heartbeat = false): void {
    subscription.keys = keys;
    const { node, roomId, connection } = subscription;
    if (node)
      this.peers.send(node, { type: 'keys', viewer: connection.key, roomId, keys: [...keys], heartbeat });
  }

  read(node: string, message: NodeMessageOf<'show' | 'standing'>): void {
    if (message.type === 'show') return this.show(node, message);
    const connection = this.byKey.get(message.viewer);
    const subscription = connection?.subscriptions.get(message.roomId);
    if (message.is === 'absent') return subscription && this.end(subscription);
    if (message.is === 'elsewhere')
      return subscription?.node === node ? this.detach(subscription) : undefined;
    if (!connection) return;
    const attached = Object.assign(this.subscriptionOf(connection, message.roomId), {
      node,
      playing: message.is === 'playing',
    });
    // Keys that changed while it was detached have reached nobody.
    if (this.detached.delete(attached) && attached.playing) this.sendKeys(attached, attached.keys);
  }

  /** Detaches every subscription to this node's rooms, since it has forgotten them. */
  loseNode(node: string): void {
    for (const connection of this.byKey.values()) {
      const known = connection.nodes.get(node);
      if (known) known.slow = false;
      for (const subscription of connection.subscriptions.values())
        if (subscription.node === node) this.detach(subscription);
    }
  }

  catchUp(viewer: Viewer): void {
    const connection = this.find(viewer);
    if (connection) for (const node of connection.nodes.keys()) this.setPace(connection, node, true);
  }

  drop(viewer: Viewer): void {
    const connection = this.find(viewer);
    if (!connection) return;
    connection.isGone = true;
    for (const subscription of connection.subscriptions.values()) this.end(subscription);
    for (const node of connection.nodes.keys())
      this.peers.send(node, { type: 'gone', viewer: connection.key });
    this.byViewer.delete(viewer);
    this.byKey.delete(connection.key);
  }

  /** The room does the skipping for a slow reader, as it does for its own node's. */
  private show(node: string, { viewers, message }: NodeMessageOf<'show'>): void {
    const connections = viewers.flatMap((key) => this.byKey.get(key) ?? []);
    for (const each of connections) if (!each.viewer.isKeepingUp()) this.setPace(each, node, false);
    this.multicast(
      connections.map(({ viewer }) => viewer),
      message,
    );
  }

  private setPace({ key, nodes }: RelayedConnection, node: string, keepingUp: boolean): void {
    const known = nodes.get(node);
    if (known?.slow !== keepingUp) return;
    known.slow = !keepingUp;
    this.peers.send(node, { type: 'pace', viewer: key, keepingUp });
  }

  private subscriptionOf(connection: RelayedConnection, roomId: string): Subscription {
    const subscription = connection.subscriptions.get(roomId) ?? {
      connection,
      roomId,
      node: undefined,
      playing: false,
      keys: [],
    };
    connection.subscriptions.set(roomId, subscription);
    connection.viewer.rooms.add(roomId);
    return subscription;
  }

  private detach(subscription: Subscription): void {
    subscription.node = undefined;
    if (!this.detached.has(subscription))
      this.detached.set(subscription, { since: this.clock.elapsed(), told: false });
  }
}
