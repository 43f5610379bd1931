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
import { coalesce } from '../common/coalesce.ts';
import type { Directory } from '../rooms/directory.ts';
import { mergePages } from '../rooms/hall.ts';
import type { PlayerCall } from '../rooms/room.ts';
import type { RoomRequest } from '../rooms/requests.ts';
import type { Answer, RoomRouter } from '../rooms/router.ts';
import type { Viewer } from '../rooms/viewer.ts';
import { readOwners } from './lease-queries.ts';
import type { Db } from '../db/tables.ts';
import { refuseAbsent } from './guests.ts';
import type { Peers } from './peers.ts';
import type { Rescue } from './rescue.ts';
import type { Lookup, Traveller, Travellers } from './travellers.ts';

const SCHEMAS: { [Name in RequestName]: { ack: z.ZodType<RequestAck<Name>> } } = REQUESTS;

const callsSchema = z.array(callSchema.extend({ playerId: z.string() }));

interface Surroundings {
  db: Db;
  peers: Peers;
  directory: Directory;
  local: RoomRouter;
  travellers: Travellers;
  rescue: Rescue;
  /** The oldest first. */
  nodeIds(): string[];
}

function toAck<Name extends RequestName>(name: Name, answer: unknown): RequestAck<Name> | Refusal {
  return (
    SCHEMAS[name].ack.safeParse(answer).data ?? refusalSchema.safeParse(answer).data ?? refuse('room_moving')
  );
}

/** Takes what this node's connections ask to the node that runs the room. */
export class Relay implements RoomRouter {
  private readonly sought = new Set<string>();
  /** One query at a time, so that no crowd of askers can hold up a failover's reads. */
  private readonly seek = coalesce((): Lookup => {
    const roomIds = [...this.sought];
    this.sought.clear();
    return readOwners(this.around.db, roomIds).catch(() => undefined);
  });

  constructor(private readonly around: Surroundings) {}

  ask<Name extends RoomRequest>(viewer: Viewer, name: Name, payload: RequestPayload<Name>): Answer<Name> {
    const { directory, travellers } = this.around;
    const { roomId } = payload;
    const known = travellers.find(viewer);
    const waitsItsTurn = known?.lookups.has(roomId);
    if (!waitsItsTurn && (directory.find(roomId) || known?.stays.has(roomId)))
      return this.route(viewer, name, payload, null);

    const traveller = travellers.of(viewer);
    if (!waitsItsTurn && viewer.rooms.size + traveller.lookups.size >= LIMITS.roomsPerConnection)
      return Promise.resolve(refuse('too_many_rooms'));
    return this.lookUp(traveller, roomId).then((owners) => {
      if (traveller.isGone) return refuse('offline');
      if (!owners) return refuse('storage_unavailable');
      const owner = owners.get(roomId);
      return owner === undefined ? refuse('room_not_found') : this.route(viewer, name, payload, owner);
    });
  }

  /** Whoever finds nobody waiting goes to the oldest node, so that two who come at once meet there. */
  async quickMatch(viewer: Viewer, choice: RequestPayload<'room:quick'>): Answer<'room:quick'> {
    const { peers, directory, local, travellers } = this.around;
    const { player } = viewer;
    if (directory.findWaiting(player, choice)) return local.quickMatch(viewer, choice);
    const traveller = travellers.of(viewer);
    const others = peers.reachable;
    const waiting = await Promise.all(
      others.map((node) => peers.ask(node, { type: 'isAnyoneWaiting', player, choice })),
    );
    if (traveller.isGone) return refuse('offline');
    const node =
      others[waiting.indexOf(true)] ??
      this.around.nodeIds().find((each) => each === peers.self || peers.isReachable(each));
    if (node === undefined || node === peers.self) return local.quickMatch(viewer, choice);
    const answer = await peers.ask(node, { type: 'quickMatch', viewer: traveller.passportFor(node), choice });
    return toAck('room:quick', answer);
  }

  input(viewer: Viewer, input: Input): Reply {
    const { local, travellers } = this.around;
    const stay = travellers.find(viewer)?.stays.get(input.roomId);
    if (!stay) return local.input(viewer, input);
    if (!stay.playing) return refuse('not_seated');
    travellers.hold(stay, input.keys, input.heartbeat);
    return { ok: true };
  }

  catchUp(viewer: Viewer): void {
    this.around.local.catchUp(viewer);
    this.around.travellers.catchUp(viewer);
  }

  drop(viewer: Viewer): void {
    this.around.travellers.drop(viewer);
    this.around.local.drop(viewer);
  }

  /** The rooms of a silent node are left out until another has taken them over. */
  async list(query: RoomsQuery): Promise<RoomPage> {
    const { peers, local } = this.around;
    const answers = await Promise.all(
      peers.reachable.map((node) => peers.ask(node, { type: 'list', query })),
    );
    const pages = answers.flatMap((answer) => roomPageSchema.safeParse(answer).data ?? []);
    return mergePages([await local.list(query), ...pages], query);
  }

  async calls(): Promise<PlayerCall[]> {
    const { peers, local } = this.around;
    const answers = await Promise.all(peers.reachable.map((node) => peers.ask(node, { type: 'calls' })));
    return [
      ...(await local.calls()),
      ...answers.flatMap((answer) => callsSchema.safeParse(answer).data ?? []),
    ];
  }

  private lookUp({ lookups }: Traveller, roomId: string): Lookup {
    const known = lookups.get(roomId);
    if (known) return known;
    this.sought.add(roomId);
    const lookup = this.seek().finally(() => lookups.delete(roomId));
    lookups.set(roomId, lookup);
    return lookup;
  }

  private async route<Name extends RoomRequest>(
    viewer: Viewer,
    name: Name,
    payload: RequestPayload<Name>,
    owner: string | null,
  ): Answer<Name> {
    const { peers, directory, local, travellers, rescue } = this.around;
    const { roomId } = payload;
    const stay = travellers.find(viewer)?.stays.get(roomId);
    const room = directory.find(roomId);
    if (room) {
      if (stay) rescue.bringHome(stay, room);
      return local.ask(viewer, name, payload);
    }
    // Whatever the answer, one who is leaving must not be put back later.
    if (stay && (name === 'room:leave' || name === 'room:detach')) travellers.end(stay);
    const node = stay ? stay.node : owner;
    if (!node || node === peers.self) return refuseAbsent(directory, roomId);
    const passport = travellers.of(viewer).passportFor(node);
    return toAck(name, await peers.ask(node, { type: 'request', viewer: passport, name, payload }));
  }
}
