import {
  callSchema,
  LIMITS,
  refusalSchema,
  refuse,
  REQUESTS,
  roomPageSchema,
  type Input,
  type Refusal,
  type Reply,
  type RequestAck,
  type RequestName,
  type RequestPayload,
  type RoomPage,
  type RoomsQuery,
} from '@fairground/protocol';
import { z } from 'zod';
import { coalesce } from '../common/queues/coalesce.ts';
import type { Directory } from '../rooms/directory.ts';
import { mergePages } from '../rooms/hall.ts';
import type { PlayerCall } from '../rooms/room.ts';
import type { RoomRequest } from '../rooms/requests.ts';
import type { Answer, RoomRouter } from '../rooms/router.ts';
import type { Viewer } from '../rooms/viewer.ts';
import { readOwners } from './lease-queries.ts';
import type { Db } from '../db/tables.ts';
import { refuseAbsent } from './remote-viewers.ts';
import type { Peers } from './peers.ts';
import type { Reattacher } from './reattacher.ts';
import type { Lookup, RelayedConnection, RelayedConnections } from './relayed-connections.ts';
import { findWaiting } from '../rooms/matchmaking.ts';

const SCHEMAS: { [Name in RequestName]: { ack: z.ZodType<RequestAck<Name>> } } = REQUESTS;

const callsSchema = z.array(callSchema.extend({ playerId: z.string() }));

interface Dependencies {
  db: Db;
  peers: Peers;
  directory: Directory;
  local: RoomRouter;
  connections: RelayedConnections;
  reattacher: Reattacher;
  /** The oldest first. */
  nodeIds(): string[];
}

function toAck<Name extends RequestName>(name: Name, answer: unknown): RequestAck<Name> | Refusal {
  return (
    SCHEMAS[name].ack.safeParse(answer).data ?? refusalSchema.safeParse(answer).data ?? refuse('room_moving')
  );
}

/** Forwards each request of this node's connections to the node that runs the room. */
export class ClusterRouter implements RoomRouter {
  private readonly pendingLookups = new Set<string>();
  /** One query at a time, so that many requests cannot delay the reads of a failover. */
  private readonly lookUpPending = coalesce((): Lookup => {
    const roomIds = [...this.pendingLookups];
    this.pendingLookups.clear();
    return readOwners(this.deps.db, roomIds).catch(() => undefined);
  });

  constructor(private readonly deps: Dependencies) {}

  ask<Name extends RoomRequest>(viewer: Viewer, name: Name, payload: RequestPayload<Name>): Answer<Name> {
    const { directory, connections } = this.deps;
    const { roomId } = payload;
    const known = connections.find(viewer);
    const waitsItsTurn = known?.lookups.has(roomId);
    if (!waitsItsTurn && (directory.findOpen(roomId) || known?.subscriptions.has(roomId)))
      return this.route(viewer, name, payload, null);

    const connection = connections.of(viewer);
    if (!waitsItsTurn && viewer.rooms.size + connection.lookups.size >= LIMITS.roomsPerConnection)
      return Promise.resolve(refuse('too_many_rooms'));
    return this.lookUp(connection, roomId).then((owners) => {
      if (connection.isGone) return refuse('offline');
      if (!owners) return refuse('storage_unavailable');
      const owner = owners.get(roomId);
      return owner === undefined ? refuse('room_not_found') : this.route(viewer, name, payload, owner);
    });
  }

  /** Whoever finds nobody waiting goes to the oldest node, so that two who come at once meet there. */
  async quickMatch(viewer: Viewer, choice: RequestPayload<'room:quick'>): Answer<'room:quick'> {
    const { peers, directory, local, connections } = this.deps;
    const { player } = viewer;
    if (findWaiting(directory, player, choice)) return local.quickMatch(viewer, choice);
    const connection = connections.of(viewer);
    const others = peers.reachable;
    const waiting = await Promise.all(
      others.map((node) => peers.ask(node, { type: 'isAnyoneWaiting', player, choice })),
    );
    if (connection.isGone) return refuse('offline');
    const node =
      others[waiting.indexOf(true)] ??
      this.deps.nodeIds().find((each) => each === peers.self || peers.isReachable(each));
    if (node === undefined || node === peers.self) return local.quickMatch(viewer, choice);
    const answer = await peers.ask(node, { type: 'quickMatch', viewer: connection.infoFor(node), choice });
    return toAck('room:quick', answer);
  }

  input(viewer: Viewer, input: Input): Reply {
    const { local, connections } = this.deps;
    const subscription = connections.find(viewer)?.subscriptions.get(input.roomId);
    if (!subscription) return local.input(viewer, input);
    if (!subscription.playing) return refuse('not_seated');
    connections.sendKeys(subscription, input.keys, input.heartbeat);
    return { ok: true };
  }

  catchUp(viewer: Viewer): void {
    this.deps.local.catchUp(viewer);
    this.deps.connections.catchUp(viewer);
  }

  drop(viewer: Viewer): void {
    this.deps.connections.drop(viewer);
    this.deps.local.drop(viewer);
  }

  /** The rooms of a silent node are left out until another has taken them over. */
  async list(query: RoomsQuery): Promise<RoomPage> {
    const { peers, local } = this.deps;
    const answers = await Promise.all(
      peers.reachable.map((node) => peers.ask(node, { type: 'list', query })),
    );
    const pages = answers.flatMap((answer) => roomPageSchema.safeParse(answer).data ?? []);
    return mergePages([await local.list(query), ...pages], query);
  }

  async calls(): Promise<PlayerCall[]> {
    const { peers, local } = this.deps;
    const answers = await Promise.all(peers.reachable.map((node) => peers.ask(node, { type: 'calls' })));
    return [
      ...(await local.calls()),
      ...answers.flatMap((answer) => callsSchema.safeParse(answer).data ?? []),
    ];
  }

  private lookUp({ lookups }: RelayedConnection, roomId: string): Lookup {
    const known = lookups.get(roomId);
    if (known) return known;
    this.pendingLookups.add(roomId);
    const lookup = this.lookUpPending().finally(() => lookups.delete(roomId));
    lookups.set(roomId, lookup);
    return lookup;
  }

  private async route<Name extends RoomRequest>(
    viewer: Viewer,
    name: Name,
    payload: RequestPayload<Name>,
    owner: string | null,
  ): Answer<Name> {
    const { peers, directory, local, connections, reattacher } = this.deps;
    const { roomId } = payload;
    const subscription = connections.find(viewer)?.subscriptions.get(roomId);
    const room = directory.find(roomId);
    if (room && subscription) reattacher.attachLocally(subscription, room);
    if (room ?? (!subscription && directory.findOpen(roomId))) return local.ask(viewer, name, payload);
    // Whatever the answer, one who is leaving must not be reattached later.
    if (subscription && (name === 'room:leave' || name === 'room:detach')) connections.end(subscription);
    const node = subscription ? subscription.node : owner;
    if (!node || node === peers.self) return refuseAbsent(directory, roomId);
    const info = connections.of(viewer).infoFor(node);
    return toAck(name, await peers.ask(node, { type: 'request', viewer: info, name, payload }));
  }
}
