import {
  refuse,
  type Input,
  type Refusal,
  type Reply,
  type RequestAck,
  type RequestName,
  type RequestPayload,
  type RoomPage,
  type RoomsQuery,
} from '@fairground/protocol';
import type { Directory } from './directory.ts';
import { listRooms } from './hall.ts';
import type { PlayerCall, Room } from './room.ts';
import type { Viewer } from './viewer.ts';

/** The requests that name a room. */
export type RoomRequest = Exclude<Extract<RequestName, `room:${string}`>, 'room:create' | 'room:quick'>;
export type Answer<Name extends RequestName> = Promise<RequestAck<Name> | Refusal>;

/** Connects a viewer with a room, wherever that runs. */
export interface Switchboard {
  ask<Name extends RoomRequest>(viewer: Viewer, name: Name, payload: RequestPayload<Name>): Answer<Name>;
  quickMatch(viewer: Viewer, choice: RequestPayload<'room:quick'>): Answer<'room:quick'>;
  input(viewer: Viewer, input: Input): Reply;
  /** A slow reader has read all that it was sent. */
  catchUp(viewer: Viewer): void;
  /** The connection is gone. */
  drop(viewer: Viewer): void;
  list(query: RoomsQuery): Promise<RoomPage>;
  /** Every player whom a room is waiting for. */
  calls(): Promise<PlayerCall[]>;
}

type Handler<Name extends RoomRequest> = (
  room: Room,
  viewer: Viewer,
  payload: RequestPayload<Name>,
  directory: Directory,
) => Answer<Name>;

const HANDLERS: { [Name in RoomRequest]: Handler<Name> } = {
  'room:join': (room, viewer, payload, directory) => directory.join(viewer, room, payload),
  'room:watch': (room, viewer) => room.watch(viewer),
  'room:leave': (room, viewer) => room.leave(viewer),
  'room:detach': (room, viewer) => room.detach(viewer),
  'room:start': (room, viewer) => room.start(viewer),
  'room:remove': (room, viewer, { playerId }) => room.remove(viewer, playerId),
  'room:rematch': (room, viewer, { ready }) => room.rematch(viewer, ready),
  'room:pause': (room, viewer, { paused }) => room.pause(viewer, paused),
  'room:spectating': (room, viewer, { on }) => room.setSpectating(viewer, on),
  'room:react': (room, viewer, { reaction }) => Promise.resolve(room.react(viewer, reaction)),
  'room:act': (room, viewer, { id, action }) => room.act(viewer, id, action),
};

export function isRoomRequest(name: string): name is RoomRequest {
  return Object.hasOwn(HANDLERS, name);
}

/** The rooms of this process, which for a lone server are all that there are. */
export class LocalSwitchboard implements Switchboard {
  constructor(private readonly directory: Directory) {}

  ask<Name extends RoomRequest>(viewer: Viewer, name: Name, payload: RequestPayload<Name>): Answer<Name> {
    const room = this.directory.find(payload.roomId);
    if (!room) return Promise.resolve(refuse('room_not_found'));
    return HANDLERS[name](room, viewer, payload, this.directory);
  }

  quickMatch(viewer: Viewer, choice: RequestPayload<'room:quick'>): Answer<'room:quick'> {
    return this.directory.quickMatch(viewer, choice);
  }

  input(viewer: Viewer, { roomId, keys, heartbeat }: Input): Reply {
    return this.directory.find(roomId)?.input(viewer, keys, heartbeat) ?? refuse('room_not_found');
  }

  catchUp(viewer: Viewer): void {
    for (const id of viewer.rooms) this.directory.find(id)?.catchUp(viewer);
  }

  drop(viewer: Viewer): void {
    this.directory.drop(viewer);
  }

  list(query: RoomsQuery): Promise<RoomPage> {
    return Promise.resolve(listRooms(this.directory.all, query));
  }

  calls(): Promise<PlayerCall[]> {
    return Promise.resolve(this.directory.all.flatMap((room) => room.calls));
  }
}
