import {
  parseOrRefuse,
  refuse,
  REQUESTS,
  type Format,
  type Player,
  type Refusal,
  type Reply,
  type RequestPayload,
} from '@fairground/protocol';
import type { z } from 'zod';
import { isRoomRequest, type RoomRequest } from '../rooms/requests.ts';
import type { RoomRouter } from '../rooms/router.ts';
import type { Message, Viewer } from '../rooms/viewer.ts';
import type { NodeMessageOf, ConnectionInfo, Question } from './node-messages.ts';
import type { Peers } from './peers.ts';
import { readmit, type Directory } from '../rooms/directory.ts';
import { findWaiting } from '../rooms/matchmaking.ts';

const SCHEMAS: { [Name in RoomRequest]: { payload: z.ZodType<RequestPayload<Name>> } } = REQUESTS;

/** For a room that the database says is this node's, and that is not running here. One that is unloaded is loaded for the next try. */
export function refuseAbsent(directory: Directory, roomId: string): Refusal {
  void directory.prepare(roomId, false);
  return refuse(directory.damaged.has(roomId) ? 'room_failed' : 'room_moving');
}

/** A client that is connected to another node, as this node's rooms see it. */
export class RemoteViewer implements Viewer {
  readonly rooms = new Set<string>();
  readonly format: Format;
  readonly preview: boolean;
  readonly packs: boolean;
  readonly sparse: boolean;
  readonly address: string | undefined;
  player: Player | undefined;
  keepingUp = true;
  /** Its node is about to register it again, and must not be told that it has left. */
  isForgotten = false;
  private readonly key: number;

  constructor(
    private readonly node: string,
    info: ConnectionInfo,
    private readonly peers: Peers,
    private readonly directory: Directory,
  ) {
    this.key = info.key;
    this.format = info.format;
    this.preview = info.preview;
    this.packs = info.packs;
    this.sparse = info.sparse;
    this.address = info.address;
  }

  isKeepingUp(): boolean {
    return this.keepingUp;
  }

  send(message: Message): void {
    this.peers.show(this.node, this.key, message);
    // A notice is followed at once by the loss of a seat, or of the room.
    if (message[0] === 'room:notice') queueMicrotask(() => this.report(message[1].roomId));
  }

  /** Tells its node what it is doing in the room, so that the node can reattach it if this one dies. */
  report(roomId: string): void {
    const standing = this.directory.find(roomId)?.stateOf(this);
    this.tell(roomId, standing ? (standing.playing ? 'playing' : 'watching') : 'absent');
  }

  tell(roomId: string, is: NodeMessageOf<'standing'>['is']): void {
    if (!this.isForgotten) this.peers.send(this.node, { type: 'standing', viewer: this.key, roomId, is });
  }
}

/** Serves this node's rooms to the connections of other nodes. */
export class RemoteViewers {
  private readonly byNode = new Map<string, Map<number, RemoteViewer>>();

  constructor(
    private readonly peers: Peers,
    private readonly directory: Directory,
    private readonly local: RoomRouter,
  ) {}

  async answer(node: string, question: Question): Promise<unknown> {
    if (question.type === 'list') return this.local.list(question.query);
    if (question.type === 'calls') return this.local.calls();
    if (question.type === 'isAnyoneWaiting')
      return findWaiting(this.directory, question.player, question.choice) !== undefined;

    const viewer = this.admit(node, question.viewer);
    if (question.type === 'request') {
      const { name, payload } = question;
      return isRoomRequest(name) ? this.request(viewer, name, payload) : refuse('unknown_event');
    }
    if (question.type === 'readmit') {
      const { roomId, standing } = question;
      return this.inRoom(viewer, roomId, () => {
        const room = this.directory.find(roomId);
        return room && readmit(room, viewer, standing);
      });
    }
    await this.directory.services.games.load?.(question.choice);
    const seated = await this.local.quickMatch(viewer, question.choice);
    if (seated.ok) viewer.report(seated.roomId);
    return seated;
  }

  read(node: string, message: NodeMessageOf<'keys' | 'pace' | 'gone'>): void {
    const remoteViewers = this.byNode.get(node);
    const viewer = remoteViewers?.get(message.viewer);
    if (!viewer) return;
    if (message.type === 'keys') this.local.input(viewer, message);
    else if (message.type === 'pace') {
      viewer.keepingUp = message.keepingUp;
      if (viewer.keepingUp) this.local.catchUp(viewer);
    } else {
      remoteViewers?.delete(message.viewer);
      this.local.drop(viewer);
    }
  }

  /** As if all of a node's connections had dropped. Their seats are kept for the grace period. */
  forget(node: string): void {
    for (const viewer of this.byNode.get(node)?.values() ?? []) {
      viewer.isForgotten = true;
      this.local.drop(viewer);
    }
    this.byNode.delete(node);
  }

  private admit(node: string, info: ConnectionInfo): RemoteViewer {
    const remoteViewers = this.byNode.get(node) ?? new Map<number, RemoteViewer>();
    const viewer = remoteViewers.get(info.key) ?? new RemoteViewer(node, info, this.peers, this.directory);
    viewer.player = info.player;
    this.byNode.set(node, remoteViewers.set(info.key, viewer));
    return viewer;
  }

  private async request<Name extends RoomRequest>(
    viewer: RemoteViewer,
    name: Name,
    input: unknown,
  ): Promise<Reply> {
    const payload = parseOrRefuse(SCHEMAS[name].payload, input, 'invalid_request');
    if (!payload.ok) return payload;
    const { roomId } = payload.value;
    return this.inRoom(
      viewer,
      roomId,
      () => this.directory.findOpen(roomId) && this.local.ask(viewer, name, payload.value),
    );
  }

  private async inRoom(
    viewer: RemoteViewer,
    roomId: string,
    run: () => Promise<Reply> | undefined,
  ): Promise<Reply> {
    const reply = (await run()) ?? refuseAbsent(this.directory, roomId);
    if (!reply.ok && reply.error.code === 'room_moving') viewer.tell(roomId, 'elsewhere');
    else if (reply.ok || viewer.rooms.has(roomId)) viewer.report(roomId);
    return reply;
  }
}
